#include "questions/prove.hpp"

#include <algorithm>

#include "core/arithmetic.hpp"
#include "core/text.hpp"
#include "engine/family_prover.hpp"
#include "engine/proofs.hpp"
#include "formula/spelling.hpp"
#include "formula/typed_formula.hpp"
#include "guess/guesser.hpp"
#include "guess/proved_formulas.hpp"
#include "guess/sampling.hpp"
#include "prove/decision.hpp"
#include "prove/wording.hpp"
#include "questions/questions.hpp"
#include "sequence/sequence.hpp"

namespace grundy {
namespace {

// About half a minute.
constexpr std::uint64_t most_steps_of_prove = 600'000'000;
constexpr std::uint64_t most_steps_of_learning = 150'000'000;

std::string written(const Game& game, const prove::Tuple& numbers) {
  return game.write({numbers.begin(), numbers.end()});
}

/// The least counterexample among the positions that a short run of the rules themselves reaches.
std::optional<Counterexample> small_counterexample(Solver& solver, const Game& game,
                                                   const Claim& claim, std::uint64_t last) {
  constexpr std::uint64_t most_positions = 5000;
  constexpr std::uint64_t most_steps = 5'000'000;
  last = std::min(last, most_positions);
  while (power(last + 1, game.arity()) > most_positions) last -= 1 + last / 8;
  std::optional<Counterexample> found;
  try {
    if (claim.first <= last) {
      solver.budget().within_steps(
          most_steps, [&] { found = check_claim(solver, game, claim, last).counterexample; });
    }
  } catch (const OutOfReach&) {
    return std::nullopt;
  } catch (const BadInput& error) {
    if (!std::string_view(error.what()).starts_with("the range holds no position")) throw;
  }
  return found;
}

std::optional<GeneralValue> value_found(const prove::Theorem& truth, const Position& position) {
  const auto [value, wins_at_once] = truth.said_at(*prove::tuple_of(position));
  if (wins_at_once) return GeneralValue::instant();
  return value ? std::optional(GeneralValue::finite(*value)) : std::nullopt;
}

std::optional<GeneralValue> value_left(const prove::Theorem& truth, const Move& move) {
  GeneralValue total;
  if (move.leaves.empty() && truth.arena().is_misere()) return GeneralValue::finite(1);
  for (const Component& part : move.leaves) {
    const std::optional<GeneralValue> value = value_found(truth, part.position);
    if (!value) return std::nullopt;
    total.add(*value, part.copies);
  }
  return total;
}

/// `value` is empty for a win whose value is not known.
Counterexample counterexample_at(const Game& game, const prove::Tuple& numbers,
                                 const std::optional<GeneralValue>& value, About about,
                                 TypedFormula& formula) {
  const Position position(numbers.begin(), numbers.end());
  Counterexample example{.position = {position, game.write(position)},
                         .winner = value ? value->winner() : Winner::first,
                         .value = value};
  try {
    const std::vector<std::int64_t> as_integers(numbers.begin(), numbers.end());
    example.formula_gives = about == About::value ? std::to_string(formula.integer(as_integers))
                                                  : fmt::to_string(formula.truth(as_integers));
  } catch (const BadInput& error) {
    throw BadInput(fmt::format("at position {}: {}", example.position.text, error.what()));
  }
  // Where the logic does not follow a step it has no result, though Lua may have the right one.
  std::string right = fmt::to_string(example.winner == Winner::second);
  if (about == About::value) right = value ? fmt::format("{}", value->value) : std::string();
  if (example.formula_gives == right) {
    throw OutOfReach(fmt::format(
        "at {} the formula is right, but takes a step that cannot be read as logic; if it shifts a "
        "number below 0 to the right, divide with //",
        example.position.text));
  }
  return example;
}

Counterexample far_counterexample(const Game& game, const prove::Tuple& numbers,
                                  prove::Theorem& truth, TypedFormula& formula) {
  constexpr std::size_t most_listed = 20;
  const Position position(numbers.begin(), numbers.end());
  Counterexample example =
      counterexample_at(game, numbers, value_found(truth, position), truth.about(), formula);
  const MoveTally options = truth.all_moves({&game, position}, most_listed);
  for (const Move& move : options.listed())
    example.first_options.push_back({write_sum(move.leaves), value_left(truth, move)});
  if (options.total() && options.total()->fits_word())
    example.option_count = options.total()->word();
  return example;
}

void take_counterexample(ProofAnswer& answer, Counterexample example, bool is_least) {
  answer.reason =
      fmt::format("The formula fails at {}{}.", example.position.text,
                  is_least ? ", and at no position before it"
                           : "; moves raise numbers, so it may fail at a smaller one too");
  answer.counterexample = std::move(example);
  answer.is_least = is_least;
}

constexpr const char* no_truth_of_family =
    "no statement could be proved for all positions of the family's games, with their parameters "
    "left free; give the parameters numbers, or use `grundy check`";

class ClaimProver {
 public:
  ClaimProver(Solver& solver, const Game& game, const Claim& claim, ProofAnswer& answer)
      : solver_(solver),
        game_(game),
        claim_(claim),
        answer_(answer),
        formula_(
            claim.text, claim.about, game.arity(),
            [](std::span<const std::int64_t>) { return LuaValue(); }, solver.budget(),
            game.traits().number_names) {}

  void decide(prove::Prover& prover) {
    prove::Decision decision(prover, claim_.about, read_into(prover.terms()), claim_.first);
    if (decision.failure()) {
      if (refutes_by_running(std::ranges::max(*decision.failure()))) return;
      decision.settle(Proofs::most_steps);
    }
    if (const std::optional<prove::Tuple>& wrong = decision.counterexample()) {
      if (refutes_by_running(std::ranges::max(*wrong))) return;
      take_counterexample(answer_, far_counterexample(game_, *wrong, *decision.truth(), formula_),
                          decision.is_least());
    } else if (decision.range()) {
      take_proof(prover.theorem(claim_.about)->statement(), *decision.range());
    } else {
      throw OutOfReach(fmt::format(
          "at {} the formula does not follow from what it says of the options, yet no position is "
          "known at which it is wrong; {}",
          written(game_, *decision.failure()),
          prover.arena().failures_refute(claim_.about)
              ? "it must hold at every position that play can reach"
              : "moves split, so state the values, with --value"));
    }
  }

  void decide(FamilyProver& prover) {
    const std::optional<FamilyProver::Outcome> outcome = prover.decide(
        claim_.about, [&](logic::Terms& terms) { return read_into(terms); }, claim_.first,
        Proofs::most_steps);
    if (!outcome) throw OutOfReach(no_truth_of_family);
    const auto& [truth, wrong] = *outcome;
    if (!wrong) {
      take_proof(truth.statement, truth.range);
      answer_.reason += prover.proviso();
    } else if (!refutes_by_running(std::ranges::max(*wrong))) {
      const prove::Algebra algebra(truth.statement.numeration, solver_.budget());
      std::optional<GeneralValue> value;
      if (const auto member =
              prove::Slice(truth.statement.set, prove::exactly(*wrong), algebra).first())
        value = GeneralValue::finite(claim_.about == About::value ? member->back() : 0);
      take_counterexample(answer_, counterexample_at(game_, *wrong, value, claim_.about, formula_),
                          true);
    }
  }

  bool refutes_by_running(std::uint64_t last) {
    std::optional<Counterexample> found = small_counterexample(solver_, game_, claim_, last);
    if (found) take_counterexample(answer_, std::move(*found), true);
    return answer_.counterexample.has_value();
  }

 private:
  logic::FormulaLogic read_into(logic::Terms& terms) const {
    if (formula_.tree())
      return logic::read_formula(*formula_.tree(), claim_.about, terms, solver_.budget());
    throw OutOfReach(
        "the formula is more than one expression in numbers and truths; `grundy check` tests it");
  }

  void take_proof(const prove::Statement& statement, std::uint64_t range) {
    if (range < prove::least_range) {
      throw OutOfReach(fmt::format(
          "the formula holds up to {}, but then a step of it may leave Lua's integers", range));
    }
    // The rules' own runs are a second witness, which shares no code with the prover.
    constexpr std::uint64_t last_run = 8;
    if (small_counterexample(solver_, game_, claim_, last_run))
      throw std::logic_error("a proved formula fails at a small position");
    answer_.proved_to = range;
    answer_.reason = prove::argument_of(statement, range);
    if (claim_.first > 0)
      answer_.reason += fmt::format(" It leaves out those with a number below {}.", claim_.first);
    answer_.automaton = prove::automaton_in_dot(statement, number_names(game_));
  }

  Solver& solver_;
  const Game& game_;
  const Claim& claim_;
  ProofAnswer& answer_;
  TypedFormula formula_;
};

void find_statement(prove::Prover& prover, const Game& game, ProofAnswer& answer) {
  if (prover.search_best(Proofs::most_steps) == nullptr) propose_formulas(prover, game);
  const prove::Theorem* const theorem = prover.search_best(most_steps_of_learning);
  if (theorem == nullptr) {
    const prove::Theorem* const partial = prover.theorem(About::losing);
    if (partial != nullptr && partial->range() > prover.small_values().side()) {
      throw OutOfReach(fmt::format(
          "the pattern of the small losses holds up to {}, but breaks at {}, and none is found for "
          "all positions; give a formula with a case for each range",
          partial->range(), written(game, *partial->breaks_at())));
    }
    throw OutOfReach(fmt::format(
        "no formula or automaton that fits the positions with numbers below {} could be proved; "
        "`grundy guess` tries more kinds of formula",
        prover.small_values().side()));
  }
  GuessAnswer found;
  answer.proved_to = add_theorem(found, prover, *theorem, game);
  answer.about = theorem->about();
  answer.formula = found.formulas[0].formula;
  answer.text = found.details[0].text;
  answer.reason = *found.formulas[0].theorem;
  answer.automaton = prove::automaton_in_dot(theorem->statement(), number_names(game));
}

void find_statement(FamilyProver& prover, Solver& solver, const Game& game, ProofAnswer& answer) {
  const std::vector<std::string> names = number_names(game);
  std::optional<FamilyProver::Truth> truth = prover.truth(About::losing, Proofs::most_steps);
  if (auto of_values = prover.truth(About::value, Proofs::most_steps / 4)) truth = of_values;
  Guesser guesser(solver, game);
  for (Guess& guess : truth ? guesser.find(truth->statement.about, 1) : guesser.find_best(1)) {
    const auto outcome = prover.decide(guess.formula, Proofs::most_steps);
    if (!outcome || outcome->counterexample || outcome->truth.range < prove::least_range) continue;
    truth = outcome->truth;
    guess.formula.names = names;
    guess.formula.least = 0;  // No member has a smaller number.
    answer.formula = lua_text(guess.formula);
    answer.text = prose_text(guess.formula);
  }
  if (!truth) throw OutOfReach(no_truth_of_family);
  if (answer.formula.empty()) {
    answer.formula = prove::automaton_in_lua(truth->statement, names);
    answer.text = prove::automaton_in_prose(truth->statement, names);
  }
  answer.about = truth->statement.about;
  answer.proved_to = truth->range;
  answer.reason = prove::argument_of(truth->statement, truth->range) + prover.proviso();
  answer.automaton = prove::automaton_in_dot(truth->statement, names);
}

bool has_provable_periods(Solver& solver, const Game& game) {
  const Sequence* const sequence = solver.theory(game).sequence(game);
  return sequence != nullptr && sequence->kernel().periodicity() != Periodicity::unprovable;
}

}  // namespace

ProofAnswer prove_claim(Solver& solver, const Game& game, const std::optional<Claim>& claim) {
  ProofAnswer answer{.game = game.name(), .convention = solver.convention()};
  const FamilyGame* const family = as_family(game);
  std::optional<ClaimProver> of_claim;
  if (claim && has_few_numbers(game)) {
    answer.about = claim->about;
    answer.formula = claim->text;
    of_claim.emplace(solver, game, *claim, answer);
  }
  bool has_read_rules = false;
  const auto work = [&] {
    if (family != nullptr) {
      FamilyProver prover(*family, solver.convention(), solver.budget());
      has_read_rules = true;
      return of_claim ? of_claim->decide(prover) : find_statement(prover, solver, game, answer);
    }
    // The solver has better methods for a built-in game, and so keeps no prover for it.
    std::optional<prove::Prover> own;
    prove::Prover& prover = game.traits().text
                                ? solver.proofs().prover(game, solver.convention())
                                : own.emplace(logic::read_game(game, solver.budget()),
                                              solver.convention(), solver.budget());
    has_read_rules = true;
    if (!has_few_numbers(game)) throw OutOfReach("a proof takes positions of one to six numbers");
    of_claim ? of_claim->decide(prover) : find_statement(prover, game, answer);
  };
  bool may_run_rules = true;
  try {
    if (solver.budget().within_steps(most_steps_of_prove, work)) return answer;
    answer.reason =
        "the automata take more than the limit of 6e8 steps; simplify the rules or the formula";
  } catch (const logic::Unreadable& refusal) {
    answer.reason = refusal.what();
    may_run_rules = has_read_rules;
  } catch (const OutOfReach& refusal) {
    answer.reason = refusal.what();
  }
  if (!of_claim && has_provable_periods(solver, game))
    answer.reason += "; `grundy period` may prove a period instead";
  if (of_claim && may_run_rules) of_claim->refutes_by_running(UINT64_MAX);
  return answer;
}

}  // namespace grundy
