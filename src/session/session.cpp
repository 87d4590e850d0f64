// Each question reads its notation, asks src/questions, and adds what only the Session knows.

#include "grundy/session.hpp"

#include "core/text.hpp"
#include "engine/misere_play.hpp"
#include "games/family.hpp"
#include "guess/lists/list_sampling.hpp"
#include "guess/sampling.hpp"
#include "questions/emit/emit.hpp"
#include "questions/prove.hpp"
#include "questions/questions.hpp"
#include "report/table_report.hpp"
#include "session/certificates.hpp"
#include "session/workspace.hpp"

namespace grundy {
namespace {

// A guess is fitted to small positions, so it cannot help with one.
bool could_be_guessed(const Solver& solver, const Component& component) {
  constexpr unsigned largest_small_number = 100;
  const auto& [game, position, copies] = component;
  const auto& theorems = solver.theorems<ClosedForm>(*game);
  const bool is_large =
      lists::is_on_a_list(*game) || (has_few_numbers(*game) && !position.empty() &&
                                     std::ranges::max(position) > largest_small_number);
  return is_large && !theorems.value(position) && !theorems.winner(position);
}

std::string with_guess_suggested(const Error& refusal) {
  const std::string_view message = refusal.what();
  const bool has_advice = message.find("; ") != message.npos;
  return fmt::format("{}{} add --trust-guess, to answer by a formula that is not proved", message,
                     has_advice ? ". Or" : ";");
}

// If a limit refuses `work`, the message suggests --trust-guess where that can help, or says that
// it was tried.
template <class Work>
auto suggesting_a_guess(Solver& solver, const Sum& sum, Work work) {
  const auto add_hint = [&](Error& refusal) {
    if (const Conjectures* const guesses = solver.conjectures()) {
      const std::optional<std::string> game = guesses->game_without_one();
      if (std::ranges::none_of(sum, [&](const auto& part) { return part.game->name() == game; }))
        return;
      refusal.rephrase(
          fmt::format("--trust-guess found no formula for {}, which leaves exact work: {}",
                      in_quotes(*game), refusal.what()));
    } else if ((!solver.is_misere() || is_lone(sum)) && std::ranges::any_of(sum, [&](auto& part) {
                 return could_be_guessed(solver, part);
               })) {
      refusal.rephrase(with_guess_suggested(refusal));
    }
  };
  try {
    return work();
  } catch (OutOfReach& refusal) {
    add_hint(refusal);
    throw;
  } catch (OutOfTime& refusal) {
    add_hint(refusal);
    throw;
  }
}

// A family may have a formula where its members' games have none.
std::optional<Sum> as_guessed_in_its_family(Workspace& workspace) try {
  Solver& solver = workspace.solver();
  const std::optional<Component>& place = workspace.sum_in_family();
  if (!place || solver.conjectures() == nullptr ||
      solver.theorems<ClosedForm>(*place->game).winner(place->position))
    return std::nullopt;
  const std::optional<Basis> basis =
      solver.assess_or_conjecture(*place->game, place->position).basis;
  return basis == Basis::conjecture || basis == Basis::proof ? std::optional(Sum{*place})
                                                             : std::nullopt;
} catch (const OutOfReach&) {
  return std::nullopt;  // The member's own game may fare better.
}

Solution solve_in(Workspace& workspace, const Sum& sum, const SolveOptions& options) try {
  workspace.keep_in(options.store, sum);
  const auto find = [&] {
    const std::optional<Sum> in_family = as_guessed_in_its_family(workspace);
    return suggesting_a_guess(workspace.solver(), sum, [&] {
      return solve(workspace.solver(), in_family ? *in_family : sum, options.moves, options.values);
    });
  };
  return options.certificate ? certified(workspace.solver(), sum, *options.certificate, find)
                             : find();
} catch (Error& error) {
  if (const auto* const established = error.partial<PartialSolution>()) {
    PartialSolution partial = *established;
    partial.task = workspace.progress().task;
    partial.done = workspace.progress().done;
    error.keep_partial(std::move(partial));
  }
  throw;
}

TableRange range_of(
    const Game& game, const Natural& first, const Session::Last& last,
    std::string_view if_missing = "a table needs its end; add one, as in --to 100") {
  if (last) return {game, first, *last};
  if (game.has<NamedPositions>()) return TableRange(game);
  throw BadInput(std::string(if_missing));
}

void require_no_checkpoint(const TableOptions& options) {
  if (options.checkpoint)
    throw BadInput("--checkpoint keeps no values, and serves only --summary; use --store");
}

// Gives `work` the range, which is guessed if that is allowed and needed.
template <class Work>
auto ask_of_range(Workspace& workspace, GameView view, const Natural& first,
                  const Session::Last& last, const TableOptions& options, bool needs_values,
                  Work work) {
  return workspace.ask(options, [&](Solver& solver) {
    TableRange range = range_of(workspace.game(view), first, last);
    range.checkpoint = options.checkpoint;
    const Sum corner{{&range.game, range.corner()}};
    workspace.keep_in(options.store, corner);
    return suggesting_a_guess(solver, corner, [&] {
      return work(solver, guessed_where_needed(solver, range, needs_values));
    });
  });
}

void warn_if_guessed(Workspace& workspace, const TableRange& range) {
  if (range.is_guessed) workspace.warn("this table is NOT PROVED: it rests on a guessed formula");
}

struct ValueCollector final : TableSink {
  void cell(const Position& /*position*/, const Natural& value) override {
    if (value >= no_value) {
      throw OutOfReach(fmt::format(
          "the value {} does not fit the 32 bits of a table; `solve` gives values of any size",
          abridged(value)));
    }
    values.push_back(static_cast<std::uint32_t>(value.word()));
  }
  void run(const Position& /*first*/, std::span<const std::uint32_t> more) override {
    values.insert(values.end(), more.begin(), more.end());
  }
  void gap(const Position& /*position*/, const GeneralValue* /*value*/) override {
    values.push_back(no_value);
  }

  std::vector<std::uint32_t> values;
};

}  // namespace

Session::Session(SessionOptions options)
    : workspace_(std::make_shared<Workspace>(std::move(options))) {}

// Sums.

Solution Session::solve(SumView sum, const SolveOptions& options) {
  return workspace_->ask(options, [&](Solver&) {
    return solve_in(*workspace_, workspace_->sum(sum, options.at), options);
  });
}

Explanation Session::explain(SumView sum, const SolveOptions& options) {
  return workspace_->ask(options, [&](Solver& solver) {
    const Sum& read = workspace_->sum(sum, options.at);
    Solution solution = solve_in(*workspace_, read, options);
    try {
      Explanation explanation =
          grundy::explain(solver, as_guessed_in_its_family(*workspace_).value_or(read));
      explanation.solution = std::move(solution);
      return explanation;
    } catch (Error& error) {
      error.keep_partial(as_partial(solution));
      throw;
    }
  });
}

Winner Session::winner(SumView sum, const PlayOptions& options) {
  return workspace_->ask(options,
                         [&](Solver& solver) { return solver.winner(workspace_->sum(sum)); });
}

GeneralValue Session::value(SumView sum, const PlayOptions& options) {
  return workspace_->ask(options, [&](Solver& solver) {
    const Sum& read = workspace_->sum(sum);
    return solver.theory(read).value(read);
  });
}

std::optional<std::string> Session::genus(SumView sum, const Limits& limits) {
  return workspace_->ask(PlayOptions{Convention::misere, limits}, [&](Solver& solver) {
    const Sum& read = workspace_->sum(sum);
    return solver.theory(read).genus(read, Effort::full);
  });
}

CanonicalForm Session::canonical(SumView sum, const Limits& limits) {
  return workspace_->ask(PlayOptions{Convention::misere, limits}, [&](Solver& solver) {
    const Sum& read = workspace_->sum(sum);
    return solver.misere_play().canonical(read);
  });
}

MoveList Session::moves(SumView sum, const PlayOptions& options) {
  return workspace_->ask(options,
                         [&](Solver& solver) { return list_moves(solver, workspace_->sum(sum)); });
}

std::string Session::dot(SumView sum, const PlayOptions& options) {
  return workspace_->ask(options, [&](Solver& solver) {
    const GameGraph graph = game_graph(solver, workspace_->sum(sum));
    return captured([&](Output& out) { write_dot(out, graph); });
  });
}

Match Session::play(SumView sum, const PlayOptions& options, MatchBounds bounds) {
  return workspace_->ask(options, [&](Solver&) {
    return Match(workspace_, workspace_->sum(sum), options.convention, options.limits, bounds);
  });
}

// Ranges.

GameFacts Session::describe(GameView game) {
  return workspace_->ask(PlayOptions(), [&](Solver&) {
    const Game& read = workspace_->game(game);
    GameFacts facts{read.name(), read.arity(), read.as<NamedPositions>().position_count(), {}};
    if (has_few_numbers(read)) facts.numbers = number_names(read);
    if (lists::is_on_a_list(read)) facts.numbers = {"h"};
    return facts;
  });
}

std::vector<std::uint32_t> Session::table(GameView game, const Natural& first, const Last& last,
                                          const TableOptions& options) {
  const auto collect = [&](Solver& solver, const TableRange& range) {
    MemoryClaim claim(solver.budget(), "the list of values");
    claim.resize(count_cells(range), sizeof(std::uint32_t));
    ValueCollector collector;
    collector.values.reserve(count_cells(range));
    tabulate(solver, range, collector);
    warn_if_guessed(*workspace_, range);
    return std::move(collector.values);
  };
  require_no_checkpoint(options);
  return ask_of_range(*workspace_, game, first, last, options, /*needs_values=*/true, collect);
}

std::vector<Position> Session::losing(GameView game, const Natural& first, const Last& last,
                                      const TableOptions& options) {
  const auto collect = [&](Solver& solver, const TableRange& range) {
    MemoryClaim claim(solver.budget(), "the list of losing positions");
    std::vector<Position> losses;
    list_losing(solver, range, [&](const Position& loss) {
      claim.grow(3 * sizeof(Position) + loss.size() * sizeof(Natural));
      losses.push_back(loss);
    });
    warn_if_guessed(*workspace_, range);
    return losses;
  };
  require_no_checkpoint(options);
  return ask_of_range(*workspace_, game, first, last, options, /*needs_values=*/false, collect);
}

TableSummary Session::summary(GameView game, const Natural& first, const Last& last,
                              const TableOptions& options) {
  const auto sum_up = [&](Solver& solver, const TableRange& range) {
    warn_if_guessed(*workspace_, range);
    return summarise(solver, range);
  };
  return ask_of_range(*workspace_, game, first, last, options, /*needs_values=*/true, sum_up);
}

bool Session::write_table(const TextSink& sink, Listing listing, GameView game,
                          const Natural& first, const Last& last, const TableOptions& options) {
  if (listing.of != Listing::Of::summary) require_no_checkpoint(options);
  auto* write = write_values;
  if (listing.of == Listing::Of::losing) write = write_losing;
  if (listing.of == Listing::Of::summary) write = write_summary;
  const auto stream = [&](Solver& solver, const TableRange& range) {
    Output out(sink, &workspace_->warnings());
    try {
      write(out, solver, range, listing.format);
    } catch (const Error&) {
      out.flush();  // What is computed stands, and its last line is whole.
      throw;
    }
    out.flush();
    return !range.is_guessed;
  };
  return ask_of_range(*workspace_, game, first, last, options, write != write_losing, stream);
}

std::string Session::plot(const Plot& plot, GameView game, const Natural& first, const Last& last,
                          const TableOptions& options) {
  require_no_checkpoint(options);
  return workspace_->ask(options, [&](Solver& solver) {
    const TableRange range = range_of(workspace_->game(game), first, last);
    workspace_->keep_in(options.store, {{&range.game}});
    return draw_table(solver, range, plot);
  });
}

Counts Session::count(GameView game, const Natural& first, const Last& last,
                      const CountOptions& options) {
  return workspace_->ask(options, [&](Solver& solver) {
    const Game& counted = workspace_->game(game);
    if (counted.arity() == 0) {
      throw BadInput(fmt::format(
          "the positions of {} have no fixed size, so they cannot be counted over a range",
          counted.name()));
    }
    const TableRange range =
        range_of(counted, first, last, "a count needs its range; add one, as in --range 1..100");
    Counts counts = count_sums(solver, range, {options.heaps, options.unordered, options.modulus});
    counts.of = {counted.name(), options.convention, first,          last,
                 options.heaps,  options.unordered,  options.modulus};
    return counts;
  });
}

// Patterns.

PeriodAnswer Session::period(GameView game, const PeriodOptions& options) {
  return workspace_->ask(options, [&](Solver& solver) {
    const Game& read = workspace_->game(game);
    workspace_->keep_in(options.store, {{&read}});
    return find_period(solver, read, options.last, options.checkpoint);
  });
}

std::vector<GuessedFormula> Session::guess(GameView game, const GuessOptions& options) {
  return study(game, options).formulas;
}

GuessAnswer Session::study(GameView game, const GuessOptions& options) {
  return workspace_->ask(options, [&](Solver& solver) {
    GuessAnswer answer = guess_and_prove(solver, workspace_->game(game), options.last);
    for (const std::string& warning : answer.warnings) workspace_->warn(warning);
    return answer;
  });
}

CheckAnswer Session::check(GameView game, const Claim& claim, const GuessOptions& options) {
  return workspace_->ask(options, [&](Solver& solver) {
    return check_claim(solver, workspace_->game(game), claim, options.last);
  });
}

ProofAnswer Session::prove(GameView game, const std::optional<Claim>& claim,
                           const PlayOptions& options) {
  return workspace_->ask(
      options, [&](Solver& solver) { return prove_claim(solver, workspace_->game(game), claim); });
}

std::string Session::emit(GameView game, const Natural& last, const EmitOptions& options) {
  return workspace_->ask(options, [&](Solver& solver) {
    const Game& read = workspace_->game(game);
    try {
      return emit_program(solver, read, last, options,
                          [&](std::string_view text) { workspace_->warn(text); });
    } catch (OutOfReach& refusal) {
      if (!options.trust_guess && (has_few_numbers(read) || lists::is_on_a_list(read)))
        refusal.rephrase(with_guess_suggested(refusal));
      throw;
    }
  });
}

// The Session itself.

std::vector<GameFamily> Session::games(std::string_view word) {
  std::vector<GameFamily> found;
  for (const Family* family : find_families(word)) {
    found.push_back({family->name, family->notation(), family->summary, family->rules,
                     family->position, family->move_order, family->method, family->example,
                     family->other_names});
  }
  return found;
}

void Session::batch(const std::function<void()>& ask) { workspace_->batch(ask); }

void Session::open_store(GameView game, const std::string& path, Convention convention) {
  workspace_->ask(PlayOptions{convention},
                  [&](Solver&) { workspace_->keep_in(path, {{&workspace_->game(game)}}); });
}

void Session::for_each_sum(SumView sums, const std::function<void(SumView, bool)>& ask,
                           const TextSink& fail) {
  workspace_->for_each_sum(sums, ask, fail);
}

void Session::clear() { workspace_->clear(); }

}  // namespace grundy
