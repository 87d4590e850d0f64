// The public functions: each reads its notation and asks one question of a fresh Solver.

#include "grundy/grundy.hpp"

#include "core/arithmetic.hpp"
#include "games/catalogue.hpp"
#include "questions/period.hpp"
#include "questions/solve.hpp"
#include "questions/table.hpp"

namespace grundy {
namespace {

struct ValueCollector final : TableSink {
  void cell(const Position& /*position*/, const Natural& value) override {
    values.push_back(value);
  }

  std::vector<Natural> values;
};

}  // namespace

Solution solve(std::string_view sum, std::uint64_t moves, const Limits& limits) {
  Budget budget(limits);
  Catalogue catalogue(budget);
  Solver solver(budget);
  return solve(solver, catalogue.sum(sum), moves);
}

std::vector<Natural> table(std::string_view game, const Natural& first, const Natural& last,
                           const Limits& limits) {
  Budget budget(limits);
  Catalogue catalogue(budget);
  Solver solver(budget);
  const TableRange range(catalogue.game(game), first, last);
  const std::uint64_t cells = saturated(power(last - first + 1, range.game.arity()));
  MemoryClaim claim(budget, "the list of values");
  claim.resize(cells, sizeof(Natural));
  ValueCollector collector;
  collector.values.reserve(cells);
  tabulate(solver, range, collector);
  return std::move(collector.values);
}

PeriodAnswer period(std::string_view game, std::uint64_t last, const Limits& limits) {
  Budget budget(limits);
  Catalogue catalogue(budget);
  Solver solver(budget);
  return find_period(solver, catalogue.game(game), last);
}

}  // namespace grundy
