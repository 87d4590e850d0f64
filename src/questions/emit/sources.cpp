#include "questions/emit/sources.hpp"

#include <algorithm>
#include <array>

#include "core/arithmetic.hpp"
#include "core/text.hpp"
#include "grundy/error.hpp"
#include "guess/family_guesses.hpp"
#include "guess/guesser.hpp"
#include "guess/lists/list_sampling.hpp"
#include "guess/proved_formulas.hpp"
#include "guess/sampling.hpp"
#include "questions/emit/case_search.hpp"
#include "questions/emit/misere_routines.hpp"
#include "questions/emit/table_loop.hpp"
#include "questions/emit/tables.hpp"
#include "questions/list_questions.hpp"
#include "questions/prove.hpp"
#include "sequence/sequence.hpp"

namespace grundy::emit {
namespace {

Routine proved_routine(const Guess& guess, const RoutineRequest& request) {
  return routine_of(guess.formula, request,
                    "Proved: a period that holds for ever. " + guess.proof->statement);
}

const Programmable& programs_of(const Solver& solver, const Game& game) {
  static const Programmable none{};
  const auto* const own = dynamic_cast<const Programmable*>(&game);
  return own == nullptr || solver.is_misere() ? none : *own;
}

std::optional<Routine> by_any_theorem(Solver& solver, const Game& game,
                                      const RoutineRequest& request) {
  return programs_of(solver, game).routine(request);
}

// For a parameter that is too large for the game's own samples to show.
std::optional<Routine> by_guess_for_a_family(Solver& solver, const Game& game,
                                             const RoutineRequest& request) {
  constexpr std::uint64_t quickly_computed = 5000;
  if (!request.trusts_guess || !has_few_numbers(game)) return std::nullopt;
  if (solver.is_misere() && request.adds_components) return std::nullopt;
  if (power(request.last, game.arity()) <= quickly_computed) return std::nullopt;
  const Position corner(game.arity(), request.last);
  FamilyGuesses guesses(solver);
  const NarrowedGuess* const found = guesses.seek(game, corner, Turn::before);
  if (found == nullptr || found->guess.has_gaps) return std::nullopt;
  return routine_of(found->guess.formula, request,
                    fmt::format("NOT PROVED: a formula that was guessed for the family {}, and "
                                "checked on its numbers up to {}.",
                                found->family, found->guess.checked_to));
}

// Empty where the rules themselves have given all that is asked, or no formula is found.
std::optional<Routine> by_guess(Solver& solver, const Game& game, const RoutineRequest& request) {
  if (!request.trusts_guess || !has_few_numbers(game)) return std::nullopt;
  if (solver.is_misere() && request.adds_components) return std::nullopt;
  Guesser guesser(solver, game);
  guesser.sample();
  if (request.last < guesser.exact_side()) return std::nullopt;
  const std::vector<Guess> guesses = guesser.find_best(1);
  guesser.require_no_doubt();
  if (guesses.empty()) return std::nullopt;
  const Guess& guess = guesses[0];
  if (guess.proof) return proved_routine(guess, request);
  if (guess.formula.about == About::losing) {
    if (std::optional<Routine> known = by_any_theorem(solver, game, request)) return known;
  }
  if (const prove::Theorem* const theorem = LogicCheck().theorem_for(
          solver, game, guess.formula, Position(game.arity(), request.last)))
    return routine_by_theorem(solver, game, *theorem, request);
  if (guess.has_gaps) {
    throw OutOfReach(fmt::format(
        "the guessed formula says nothing of positions with a number below {}, so a program could "
        "not answer them; if no game has those, reject them in a function legal",
        guess.formula.least));
  }
  if (!guesser.hidden_code()) {
    return routine_of(guess.formula, request,
                      fmt::format("NOT PROVED: a guessed formula, fitted to numbers up "
                                  "to {} and checked up to {}.",
                                  guess.fitted_to, guess.checked_to));
  }
  return routine_of(
      guess.formula, request,
      fmt::format("NOT PROVED: a guessed formula, checked up to {}. It was fitted to the "
                  "values of the game {}, which seems to have the same moves.",
                  guess.checked_to, *guesser.hidden_code()));
}

std::optional<Routine> by_proved_period(Solver& solver, const Game& game,
                                        const RoutineRequest& request) {
  if (!has_few_numbers(game)) return std::nullopt;
  const Natural& last = request.last;
  // A period may be proved by far fewer heaps than `last`, and is of no use if it needs more.
  Sequence* const sequence =
      game.as<HeapRule>().period() ? nullptr : solver.theory(game).sequence(game);
  if (sequence != nullptr && sequence->kernel().periodicity() != Periodicity::unprovable)
    sequence->reach(std::min<Natural>(std::max<Natural>(last, 4096), longest_emitted_table),
                    Effort::modest);
  const std::optional<Guess> period = proved_period_formula(solver, game);
  if (!period || period->fitted_to > last) return std::nullopt;
  return proved_routine(*period, request);
}

// A program that prints values settles for the winners only when all else has failed.
std::optional<Routine> by_theorem(Solver& solver, const Game& game, const RoutineRequest& request) {
  std::optional<Routine> routine = by_any_theorem(solver, game, request);
  if (routine && routine->gives == Routine::Gives::loss && !request.prints_winners) routine.reset();
  return routine;
}

std::optional<Routine> by_games_loop(Solver& solver, const Game& game,
                                     const RoutineRequest& request) {
  if (!request.prints_winners) return std::nullopt;
  return programs_of(solver, game).table_loop(request);
}

/// Empty where it does not apply.
using RoutineSource = std::optional<Routine> (*)(Solver&, const Game&, const RoutineRequest&);

// The surest and the shortest come first.
constexpr auto routine_sources = std::to_array<RoutineSource>({
    by_theorem,
    by_bouton,
    by_misere_period,
    by_quotient,
    by_proved_period,
    by_proof,
    by_guess_for_a_family,
    by_guess,
    lists::by_list_guess,
    by_search_of_each_case,
    by_table,
    by_table_loop,
    by_games_loop,
    by_any_theorem,
    by_proved_losses,
});

constexpr std::string_view misere_values_do_not_add =
    "in misère play values do not add up by XOR, and no rule is known for sums of these "
    "positions; lower --to, or read one position a case";

// Why the main cannot use the routine; "" if it can.
std::string objection_to(const Routine& routine, const Solver& solver,
                         const RoutineRequest& request) {
  if (request.adds_components && routine.gives != Routine::Gives::element) {
    if (solver.is_misere()) return std::string(misere_values_do_not_add);
    if (routine.gives != Routine::Gives::value) {
      return "the formula tells only who wins a position alone, and a sum needs values to XOR; "
             "read one position a case, or lower --to until a table of values fits";
    }
  }
  if (routine.size() <= request.room) return "";
  return fmt::format(
      "the table takes {} KB even when packed, and a submission has 64 KB; lower --to",
      (routine.size() + 999) / 1000);
}

}  // namespace

Routine choose_routine(Solver& solver, const Game& game, const RoutineRequest& request) {
  std::string obstacle;  // That of the best source that applied.
  for (const RoutineSource source : routine_sources) {
    try {
      std::optional<Routine> routine;
      const auto ask = [&] { routine = source(solver, game, request); };
      // Whoever asks for a guess wants to hear why it was refused, and not to wait for a table.
      constexpr std::uint64_t steps_after_a_guess = 100'000'000;
      if (request.trusts_guess && !obstacle.empty()) {
        solver.budget().within_steps(steps_after_a_guess, ask);
      } else {
        ask();
      }
      if (!routine) continue;
      const std::string objection = objection_to(*routine, solver, request);
      if (objection.empty()) return std::move(*routine);
      if (obstacle.empty()) obstacle = objection;
    } catch (const OutOfReach& refusal) {
      // Whoever asks for a guess expects no table, which may take hours; the refusal says what to
      // do.
      if (source == by_guess) throw;
      if (obstacle.empty()) obstacle = refusal.what();
    }
  }
  if (!obstacle.empty()) throw OutOfReach(obstacle);
  if (!lists::is_on_a_list(game)) require_few_numbers(game);
  if (solver.is_misere() && request.adds_components)
    throw OutOfReach(std::string(misere_values_do_not_add));
  if (lists::is_on_a_list(game)) throw OutOfReach("no formula is known for lists of any length");
  throw OutOfReach(fmt::format(
      "no short period is proved{}, and a table to {} is past the limit of 2e6 entries; lower "
      "--to{}",
      request.trusts_guess ? ", no formula is found" : "", abridged(request.last),
      request.prints_winners && game.arity() > 1 ? ", or bound a small number, as in k<=10" : ""));
}

}  // namespace grundy::emit
