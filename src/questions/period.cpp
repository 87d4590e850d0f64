#include "questions/questions.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "games/families/family_game.hpp"
#include "grundy/error.hpp"
#include "sequence/walk/long_run.hpp"

namespace grundy {
namespace {

std::optional<PeriodAnswer::Table> describe_table(const ValueTable& table,
                                                  std::uint64_t first_heap) {
  if (table.size() == 0) return std::nullopt;
  return table.visit([&](auto values) {
    const auto largest = std::ranges::find(values, table.largest());
    return PeriodAnswer::Table{
        .computed_to = first_heap + values.size() - 1,
        .largest_value = *largest,
        .largest_first_at = first_heap + static_cast<std::uint64_t>(largest - values.begin())};
  });
}

// One that fills the second half of the table and goes round at least three times.
std::optional<Repetition> seen_repetition(const ValueTable& table, Budget& budget) {
  constexpr std::uint64_t too_short_to_tell = 24;
  if (table.size() < too_short_to_tell) return std::nullopt;
  const std::uint64_t window = table.size() / 3;
  std::optional<Period> seen = find_repetition(table, window);
  if (!seen) seen = find_arithmetic_repetition(table, window, budget);
  if (!seen || seen->preperiod > table.size() / 2 ||
      seen->preperiod + 3 * seen->length > table.size()) {
    return std::nullopt;
  }
  return seen->repetition();
}

// Says how far `fill` had come, if it is stopped. `describe` gives nothing for an empty table.
template <class Describe, class Fill>
void keeping_progress(PeriodAnswer answer, Describe describe, Fill fill) try {
  fill();
} catch (Error& error) {
  answer.table = describe();
  answer.is_complete = false;
  if (answer.table) error.keep_partial(std::move(answer));
  throw;
}

// A family's next member may take for ever and count no steps, unless those are limited.
std::optional<GeneralValue> value_unless_dear(Solver& solver, const Game& game, std::uint64_t heap,
                                              std::uint64_t steps) try {
  std::optional<GeneralValue> value;
  solver.budget().within_steps(steps, [&] { value = solver.value_under_convention(game, {heap}); });
  return value;
} catch (const OutOfReach&) {
  return std::nullopt;
}

// Leaves out the heaps before the first legal one, and sets `first` to that.
void search_heaps(Solver& solver, const Game& game, std::optional<std::uint64_t> last,
                  ValueTable& table, std::uint64_t& first) {
  constexpr std::uint64_t default_steps = 100'000'000;
  Budget& budget = solver.budget();
  const std::uint64_t last_step = last ? UINT64_MAX : budget.steps() + default_steps;
  const std::uint64_t end = last.value_or(usual_last_heap);
  if (last) {
    solver.require_range_in_reach(game, *last);
    MemoryClaim(budget, "the table of values").resize(*last, sizeof(std::uint32_t));
  }
  for (std::uint64_t heap = 0; heap <= end && (budget.steps() < last_step || table.size() == 0);
       ++heap) {
    if (table.size() == 0 && heap < end && !game.is_legal({heap})) {
      budget.tick();
      first = heap + 1;
      continue;
    }
    const bool is_legal = game.is_legal({heap});
    const bool may_stop = !last && table.size() > 0 && as_family(game) != nullptr;
    std::optional<GeneralValue> value;
    if (is_legal) {
      value = may_stop ? value_unless_dear(solver, game, heap, default_steps)
                       : solver.value_under_convention(game, {heap});
      if (!value) return;
    }
    if (!is_legal || !value->is_finite()) {
      throw OutOfReach(
          fmt::format("heap {} has no value, so there is no sequence to look for a period in; "
                      "`grundy table --losing` shows the outcomes",
                      heap));
    }
    if (value->value >= UINT32_MAX)
      throw OutOfReach(fmt::format("the value of heap {} is past 32 bits; lower --to", heap));
    table.push_back(static_cast<std::uint32_t>(value->value.word()));
  }
}

// A search proves no period, so a repetition is only ever seen.
void see_period(Solver& solver, const Game& game, std::optional<std::uint64_t> last,
                PeriodAnswer& answer) {
  ValueTable table(solver.budget());
  std::uint64_t first = 0;
  answer.provable = false;
  keeping_progress(
      answer, [&] { return describe_table(table, first); },
      [&] {
        search_heaps(solver, game, last, table, first);
        answer.seen = seen_repetition(table, solver.budget());
      });
  if (answer.seen) answer.seen->preperiod += first;
  answer.table = describe_table(table, first);
}

void prove_period(Sequence& sequence, LongRun::Terms terms, Budget& budget, PeriodAnswer& answer) {
  answer.provable = sequence.kernel().periodicity() != Periodicity::unprovable;
  LongRun run(sequence, std::move(terms), budget);
  const auto describe = [&] {
    return run.has_walked() ? run.table() : describe_table(sequence.table(), 0);
  };
  keeping_progress(answer, describe, [&] {
    run.run();
    answer.table = describe();
    if (run.period() || run.has_walked()) return;
    answer.seen = seen_repetition(sequence.table(), budget);
    answer.table->rare_heaps = sequence.kernel().rare_heaps(sequence.table());
  });
  if (const std::optional<ProvedPeriod> period = run.period()) {
    answer.proved = period->repetition();
    answer.theorem = period->theorem;
    answer.proof_needs = period->last_heap_needed;
  }
  // A walk proves periods even where parts must be unequal.
  if (answer.proved || answer.table->rare_heaps) answer.provable = true;
}

}  // namespace

PeriodAnswer find_period(Solver& solver, const Game& game, std::optional<std::uint64_t> last,
                         const std::optional<std::string>& checkpoint) {
  PeriodAnswer answer{.game = game.name(), .convention = solver.convention()};
  Theory& theory = solver.theory(game);
  if (checkpoint) require_use_for_checkpoint(*checkpoint, theory.sequence(game));
  if (std::optional<PeriodTheorem> theorem = theory.period(game, last.value_or(usual_last_heap))) {
    answer.proved = std::move(theorem->repetition);
    answer.theorem = std::move(theorem->statement);
  } else if (Sequence* const sequence = theory.sequence(game)) {
    const std::uint64_t end = last.value_or(sequence->kernel().default_last_heap());
    prove_period(*sequence, {.last = end, .checkpoint = checkpoint}, solver.budget(), answer);
  } else if (game.arity() == 1 && !game.has<NamedPositions>() &&
             (solver.is_searched(game) || !game.has<FastMethod>())) {
    see_period(solver, game, last, answer);
  } else {
    throw BadInput(fmt::format("{} has no sequence of heap values to look for a period in; {}",
                               game.name(),
                               game.arity() == 0 ? "`grundy solve` answers for one position"
                                                 : "`grundy table` shows its values"));
  }
  return answer;
}

}  // namespace grundy
