// The public functions: each reads its notation and asks one question of a fresh Solver.

#include "grundy/grundy.hpp"

#include "games/catalogue.hpp"
#include "games/rules_game.hpp"
#include "questions/period.hpp"
#include "questions/solve.hpp"
#include "questions/table.hpp"

namespace grundy {
namespace {

struct ValueCollector final : TableSink {
  void cell(const Position& /*position*/, const Natural& value) override {
    values.emplace_back(value);
  }
  void heaps(const Natural& /*first*/, std::span<const std::uint32_t> run) override {
    values.insert(values.end(), run.begin(), run.end());
  }
  void gap(const Position& /*position*/, const GeneralValue* /*value*/) override {
    values.emplace_back();
  }

  std::vector<std::optional<Natural>> values;
};

std::vector<std::optional<Natural>> collect_table(const TableRange& range, Budget& budget,
                                                  Convention convention) {
  Solver solver(budget, convention);
  const std::uint64_t cells = count_cells(range);
  MemoryClaim claim(budget, "the list of values");
  claim.resize(cells, sizeof(std::optional<Natural>));
  ValueCollector collector;
  collector.values.reserve(cells);
  tabulate(solver, range, collector);
  return std::move(collector.values);
}

}  // namespace

Solution solve(std::string_view sum, std::uint64_t moves, const Limits& limits,
               Convention convention) {
  Budget budget(limits);
  Catalogue catalogue(budget);
  Solver solver(budget, convention);
  return solve(solver, catalogue.sum(sum), moves);
}

Solution solve(const Rules& rules, std::string_view positions, std::uint64_t moves,
               const Limits& limits, Convention convention) {
  Budget budget(limits);
  Catalogue catalogue(budget);
  const std::unique_ptr<Game> game = make_rules_game(rules);
  Solver solver(budget, convention);
  return solve(solver, catalogue.sum(*game, positions), moves);
}

std::vector<std::optional<Natural>> table(std::string_view game, const Natural& first,
                                          const Natural& last, const Limits& limits,
                                          Convention convention) {
  Budget budget(limits);
  Catalogue catalogue(budget);
  return collect_table({catalogue.game(game), first, last}, budget, convention);
}

std::vector<std::optional<Natural>> table(const Rules& rules, const Natural& first,
                                          const Natural& last, const Limits& limits,
                                          Convention convention) {
  Budget budget(limits);
  return collect_table({*make_rules_game(rules), first, last}, budget, convention);
}

PeriodAnswer period(std::string_view game, std::uint64_t last, const Limits& limits) {
  Budget budget(limits);
  Catalogue catalogue(budget);
  Solver solver(budget);
  return find_period(solver, catalogue.game(game), last);
}

}  // namespace grundy
