#include "questions/table.hpp"

#include <algorithm>

#include "core/arithmetic.hpp"
#include "core/text.hpp"
#include "grundy/error.hpp"
#include "questions/heap_values.hpp"

namespace grundy {
namespace {

std::uint64_t count_cells(const TableRange& range, std::size_t numbers) {
  constexpr std::uint64_t most = 1'000'000'000'000;
  const Natural cells = power(range.last - range.first + 1, numbers);
  if (cells > most) {
    throw OutOfReach(fmt::format(
        "a table of {} positions is past the limit of 1e12; narrow it with --from and --to",
        abridged(cells)));
  }
  return cells.word();
}

// Visits every list of `numbers` numbers in the range.
template <class Visit>
void for_each_cell(const TableRange& range, std::size_t numbers, Budget& budget, Visit visit) {
  const std::uint64_t cells = count_cells(range, numbers);
  Position position(numbers, range.first);
  for (std::uint64_t done = 0; done < cells; ++done) {
    if (done % 1024 == 0) budget.report({"positions", done, cells});
    visit(position);
    for (auto number = position.rbegin(); number != position.rend() && ++*number > range.last;
         ++number) {
      *number = range.first;
    }
  }
}

class LosingFilter final : public TableSink {
 public:
  explicit LosingFilter(const std::function<void(const Position&)>& visit) : visit_(visit) {}

  void cell(const Position& position, const Natural& value) override {
    if (value == 0) visit_(position);
  }

  void heaps(const Natural& first, std::span<const std::uint32_t> values) override {
    Position heap(1);
    for (std::size_t i = 0; i < values.size(); ++i) {
      if (values[i] != 0) continue;
      heap[0] = first + i;
      visit_(heap);
    }
  }

 private:
  const std::function<void(const Position&)>& visit_;
};

class Summariser final : public TableSink {
 public:
  explicit Summariser(Budget& budget) : claim_(budget, "a summary with a line for each value") {}

  void cell(const Position& position, const Natural& value) override {
    if (is_new(saturated(value))) first_at_[value.word()] = position;
    ++counts_[value.word()];
  }

  void heaps(const Natural& first, std::span<const std::uint32_t> values) override {
    for (std::size_t i = 0; i < values.size(); ++i) {
      if (is_new(values[i])) first_at_[values[i]] = {first + i};
      ++counts_[values[i]];
    }
  }

  /// Makes room for the value, too.
  bool is_new(std::uint64_t value) {
    if (value >= counts_.size()) {
      constexpr std::uint64_t bytes_per_value = 128;
      claim_.resize(value, bytes_per_value);
      counts_.resize(value + 1);
      first_at_.resize(value + 1);
    }
    return counts_[value] == 0;
  }

  TableSummary summary() && { return {{counts_.begin(), counts_.end()}, std::move(first_at_)}; }

 private:
  MemoryClaim claim_;
  std::vector<std::uint64_t> counts_;
  std::vector<Position> first_at_;
};

}  // namespace

TableRange::TableRange(const Game& of, Natural from, Natural to)
    : game(of), first(std::move(from)), last(std::move(to)) {
  if (game.arity() == 0) {
    throw BadInput(
        fmt::format("{} has no table; `grundy solve` answers for one position", game.name()));
  }
  if (first > last) {
    throw BadInput(
        fmt::format("--from {} is past --to {}; swap them", abridged(first), abridged(last)));
  }
}

void TableSink::heaps(const Natural& first, std::span<const std::uint32_t> values) {
  Position heap{first};
  for (const std::uint32_t value : values) {
    cell(heap, value);
    ++heap[0];
  }
}

void tabulate(Solver& solver, const TableRange& range, TableSink& sink) {
  count_cells(range, range.game.arity());
  if (const HeapValues values(solver, range); values.can_stream()) {
    values.stream(sink);
    return;
  }
  for_each_cell(range, range.game.arity(), solver.budget(), [&](const Position& position) {
    sink.cell(position, solver.value(range.game, position).value);
  });
}

void list_losing(Solver& solver, const TableRange& range,
                 const std::function<void(const Position&)>& visit) {
  const Game& game = range.game;
  if (game.losing_partners(range.first)) {
    for_each_cell(range, 1, solver.budget(), [&](const Position& row) {
      const std::vector<Natural> partners = *game.losing_partners(row[0]);
      for (const Natural& partner : partners) {
        if (range.first <= partner && partner <= range.last) visit({row[0], partner});
      }
    });
  } else if (game.winner(Position(game.arity(), range.last))) {
    for_each_cell(range, game.arity(), solver.budget(), [&](const Position& position) {
      if (solver.winner({{&game, position}}) == Winner::second) visit(position);
    });
  } else {
    LosingFilter filter(visit);
    tabulate(solver, range, filter);
  }
}

TableSummary summarise(Solver& solver, const TableRange& range) {
  const HeapValues values(solver, range);
  Summariser summariser(solver.budget());
  // A value too large for a summary is most likely at the corner: refuse it before the work.
  summariser.is_new(
      saturated(solver.value(range.game, Position(range.game.arity(), range.last)).value));
  if (!values.plain_period()) {
    tabulate(solver, range, summariser);
    return std::move(summariser).summary();
  }
  // Whole periods after the first add to the counts and to nothing else.
  const Period period = *values.plain_period();
  const Natural start = std::max<Natural>(range.first, period.preperiod);
  const Natural laps =
      range.last < start + period.length ? 0 : (range.last - start) / period.length - 1;
  tabulate(solver, {range.game, range.first, range.last - laps * period.length}, summariser);
  TableSummary summary = std::move(summariser).summary();
  for (std::uint64_t i = 0; i < period.length && laps != 0; ++i) {
    summary.histogram[values[period.preperiod + i]] += laps;
  }
  return summary;
}

}  // namespace grundy
