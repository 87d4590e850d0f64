// A table's values come from the first of these that applies:
//
//   1. a trusted guess, if exact work cannot reach the range's far corner;
//   2. a packed table of heap values and its period, which are streamed (HeapValues);
//   3. a search, for users' rules and misère play;
//   4. the solver, one position at a time.
//
// Tables can be longer than memory, so they go to a sink as they are read out. Whatever might be
// refused is therefore done before the sink hears of the first position.

#include "questions/table.hpp"

#include "core/arithmetic.hpp"
#include "core/text.hpp"
#include "grundy/error.hpp"
#include "questions/heap_values.hpp"

namespace grundy {
namespace {

std::uint64_t count_lists(const TableRange& range, std::size_t length) {
  constexpr std::uint64_t most = 1'000'000'000'000;
  const Natural lists = power(range.last - range.first + 1, length);
  if (lists > most) {
    throw OutOfReach(fmt::format(
        "a table of {} positions is past the limit of 1e12; narrow its range", abridged(lists)));
  }
  return lists.word();
}

// Counts like an odometer through the lists of `length` numbers of the range.
template <class Visit>
void for_each_list(const TableRange& range, std::size_t length, Budget& budget, Visit visit) {
  const std::uint64_t lists = count_lists(range, length);
  Position list(length, range.first);
  for (std::uint64_t done = 0; done < lists; ++done) {
    if (done % 1024 == 0) budget.report({"positions", done, lists});
    visit(list);
    for (auto number = list.rbegin(); number != list.rend() && ++*number > range.last; ++number)
      *number = range.first;
  }
}

void put_exact_value(Solver& solver, const Game& game, const Position& position, TableSink& sink) {
  if (!game.is_legal(position)) {
    sink.gap(position, nullptr);
    return;
  }
  const GeneralValue value = solver.value_under_convention(game, position);
  value.is_finite() ? sink.cell(position, value.value) : sink.gap(position, &value);
}

// Goes along each row in runs, since a search values a run faster than its positions one by one.
void search_rows(Solver& solver, const TableRange& range, TableSink& sink) {
  constexpr std::uint64_t longest_run = 4096;
  const Game& game = range.game;
  GeneralEvaluator* const search = solver.is_misere() ? nullptr : solver.general_evaluator(game);
  std::vector<std::uint32_t> values;
  for_each_list(range, game.arity() - 1, solver.budget(), [&](Position position) {
    for (position.push_back(range.first); position.back() <= range.last;) {
      solver.budget().check();
      values.resize(std::min(longest_run, saturated(range.last - position.back() + 1)));
      if (search != nullptr && search->value_run(position, values)) {
        sink.run(position, values);
        position.back() += values.size();
        continue;
      }
      for (std::size_t i = 0; i < values.size(); ++i, ++position.back())
        put_exact_value(solver, game, position, sink);
    }
  });
}

// A search can fail at any position, so it first goes through the whole range unheard.
void search_in_advance(Solver& solver, const TableRange& range) {
  struct Discard final : TableSink {
    void cell(const Position& /*position*/, const Natural& /*value*/) override {}
    void run(const Position& /*first*/, std::span<const std::uint32_t> /*values*/) override {}
  } discard;
  MemoryClaim(solver.budget(), "the table of values")
      .resize(count_cells(range), sizeof(std::uint32_t));
  solver.require_range_in_reach(range.game, range.last);
  const OverallGoal overall(solver.budget(), count_cells(range));
  search_rows(solver, range, discard);
}

// A position of which the formula says too little is computed after all.
void tabulate_by_guess(Solver& solver, const TableRange& range, TableSink& sink,
                       bool needs_values) {
  const Game& game = range.game;
  for_each_position(range, solver.budget(), [&](const Position& position) {
    const Assessment known =
        game.is_legal(position) ? solver.conjectures()->assess(game, position) : Assessment{};
    if (known.value) {
      sink.cell(position, *known.value);
    } else if (needs_values || !known.basis) {
      put_exact_value(solver, game, position, sink);
    }
  });
}

struct EntryAdaptor final : TableSink {
  explicit EntryAdaptor(const EntryVisitor& visitor) : visit(visitor) {}

  void cell(const Position& position, const Natural& value) override {
    visit(position, GeneralValue::finite(value));
  }
  void gap(const Position& position, const GeneralValue* value) override {
    if (value != nullptr) visit(position, *value);
  }

  const EntryVisitor& visit;
};

struct LosingFilter final : TableSink {
  explicit LosingFilter(const PositionVisitor& visitor) : visit(visitor) {}

  void cell(const Position& position, const Natural& value) override {
    if (value == 0) visit(position);
  }
  void run(const Position& first, std::span<const std::uint32_t> values) override {
    Position loss = first;
    for (std::size_t i = 0; i < values.size(); ++i) {
      if (values[i] != 0) continue;
      loss.back() = first.back() + i;
      visit(loss);
    }
  }

  const PositionVisitor& visit;
};

}  // namespace

TableRange::TableRange(const Game& of, Natural from, Natural to)
    : game(of), first(std::move(from)), last(std::move(to)) {
  if (game.arity() == 0) {
    throw BadInput(
        fmt::format("{} has no table, unless it is in a family such as 'cram 3x{{n}}'; "
                    "`grundy solve` answers for one position",
                    game.name()));
  }
  if (game.has<NamedPositions>()) {
    throw BadInput(
        fmt::format("the positions of {} are names, and have no range; `grundy table` without --to "
                    "lists them all",
                    game.name()));
  }
  if (first > last) {
    throw BadInput(
        fmt::format("--from {} is past --to {}; swap them", abridged(first), abridged(last)));
  }
}

TableRange guessed_where_needed(Solver& solver, TableRange range, bool needs_values) {
  if (solver.conjectures() == nullptr) return range;
  // The corner itself may be no position of the game, as where numbers must differ.
  constexpr std::uint64_t corner_side = 4;
  TableRange corner = range;
  corner.first = range.last - std::min<Natural>(range.last - range.first, corner_side - 1);
  for_each_position(corner, solver.budget(), [&](const Position& position) {
    if (range.is_guessed || !range.game.is_legal(position)) return;
    range.is_guessed = solver.assess_or_conjecture(range.game, position).basis == Basis::conjecture;
  });
  if (range.is_guessed && needs_values && !solver.conjectures()->gives_values(range.game)) {
    throw OutOfReach(
        "a formula is found for the losing positions, but none for the values; `grundy table "
        "--losing` can use it");
  }
  return range;
}

std::uint64_t count_cells(const TableRange& range) {
  return count_lists(range, range.game.arity());
}

void for_each_position(const TableRange& range, Budget& budget, const PositionVisitor& visit) {
  for_each_list(range, range.game.arity(), budget, std::cref(visit));
}

Sum legal_positions(const TableRange& range, MemoryClaim& claim) {
  claim.resize(count_cells(range), 2 * (sizeof(Component) + range.game.arity() * sizeof(Natural)));
  Sum positions;
  for_each_position(range, claim.budget(), [&](const Position& position) {
    if (range.game.is_legal(position)) positions.push_back({&range.game, position});
  });
  return positions;
}

void TableSink::run(const Position& first, std::span<const std::uint32_t> values) {
  Position position = first;
  for (const std::uint32_t value : values) {
    cell(position, value);
    ++position.back();
  }
}

void tabulate(Solver& solver, const TableRange& range, TableSink& sink) {
  const Game& game = range.game;
  count_cells(range);
  if (range.is_guessed) {
    tabulate_by_guess(solver, range, sink, /*needs_values=*/true);
  } else if (const HeapValues values(solver, range); values.can_stream()) {
    values.stream(sink);
  } else if (solver.is_searched(game)) {
    if (!game.traits().is_nim) search_in_advance(solver, range);
    search_rows(solver, range, sink);
  } else {
    for_each_position(range, solver.budget(), [&](const Position& position) {
      put_exact_value(solver, game, position, sink);
    });
  }
}

std::optional<std::string> TableGenera::operator()(const Position& position) {
  // A cycle shows at once. Work that was given up would be given up again and again.
  constexpr std::uint64_t dear = 1'000'000;
  constexpr unsigned most_dear_failures = 2;
  if (dear_failures_ == most_dear_failures || !game_.is_legal(position)) return std::nullopt;
  const std::uint64_t before = solver_.budget().steps();
  std::optional<std::string> genus =
      solver_.theory(game_).genus({{&game_, position}}, Effort::modest);
  if (!genus && solver_.budget().steps() - before > dear) ++dear_failures_;
  return genus;
}

void for_each_entry(Solver& solver, const TableRange& range, const EntryVisitor& visit) {
  EntryAdaptor adaptor(visit);
  tabulate(solver, range, adaptor);
}

// A theorem for the losses reaches further than the values do.
void list_losing(Solver& solver, const TableRange& range, const PositionVisitor& visit) {
  const Game& game = range.game;
  const auto& counting = solver.theorems<Counting>(game);
  LosingFilter filter(visit);
  if (range.is_guessed) {
    tabulate_by_guess(solver, range, filter, /*needs_values=*/false);
  } else if (counting.losing_partners(range.first)) {
    for_each_list(range, 1, solver.budget(), [&](const Position& row) {
      const std::vector<Natural> partners = *counting.losing_partners(row[0]);
      for (const Natural& partner : partners) {
        if (range.first <= partner && partner <= range.last) visit({row[0], partner});
      }
    });
  } else if (solver.theory(game).knows_winners_sooner(game, range.corner())) {
    count_cells(range);
    if (game.is_legal(range.corner()))
      solver.winner({{&game, range.corner()}});  // To refuse early.
    for_each_position(range, solver.budget(), [&](const Position& position) {
      if (game.is_legal(position) && solver.winner({{&game, position}}) == Winner::second)
        visit(position);
    });
  } else {
    tabulate(solver, range, filter);
  }
}

}  // namespace grundy
