#include "support/plain_play.hpp"

#include <gtest/gtest.h>

#include <set>

namespace grundy::testing {
namespace {

void expect_moves_to(Workbench& bench, const Component& from, unsigned target,
                     const std::vector<std::string>& expected) {
  SCOPED_TRACE("to the value " + std::to_string(target));
  for (const std::size_t wanted : {std::size_t{2}, expected.size() + 1}) {
    MoveTally tally(wanted);
    bench.solver.moves_to(from, target, tally);
    std::vector<std::string> found;
    for (const Move& move : tally.listed()) found.push_back(write_sum(move.leaves));
    std::vector<std::string> first_expected = expected;
    first_expected.resize(std::min(wanted, expected.size()));
    ASSERT_EQ(found, first_expected);
    ASSERT_EQ(tally.total(), Natural(expected.size()));
  }
}

}  // namespace

std::vector<Move> all_moves(const Game& game, const Position& position) {
  std::vector<Move> moves;
  game.moves(position, [&](const Move& move) {
    moves.push_back(move);
    return true;
  });
  return moves;
}

unsigned PlainMex::value(const Game& game, const Position& position) {
  if (const auto known = values_.find({&game, position}); known != values_.end())
    return known->second;
  std::set<unsigned> reached;
  for (const Move& move : all_moves(game, position)) reached.insert(value(move.leaves));
  unsigned mex = 0;
  while (reached.contains(mex)) ++mex;
  return values_[{&game, position}] = mex;
}

unsigned PlainMex::value(const Sum& sum) {
  unsigned total = 0;
  for (const auto& [game, position, copies] : sum)
    total ^= copies.is_odd() ? value(*game, position) : 0;
  return total;
}

void expect_shortcuts_hold(Workbench& bench, const Game& game, const Position& position) {
  const Component component{&game, position};
  const std::string notation = write_sum({component});
  SCOPED_TRACE(notation);
  ASSERT_EQ(write_sum(bench.catalogue.sum(notation)), notation);
  const unsigned value = bench.plain.value(game, position);
  ASSERT_EQ(bench.solver.assess(game, position).value, Natural(value));
  ASSERT_EQ(bench.solver.winner({component}), value != 0 ? Winner::first : Winner::second);

  std::map<unsigned, std::vector<std::string>> by_value{{value + 1, {}}, {value + 64, {}}};
  for (const Move& move : all_moves(game, position)) {
    by_value[bench.plain.value(move.leaves)].push_back(write_sum(move.leaves));
  }
  for (const auto& [target, expected] : by_value)
    expect_moves_to(bench, component, target, expected);
}

void expect_heaps_hold(const std::string& game, unsigned first, unsigned last) {
  Workbench bench;
  const Game& rules = bench.catalogue.game(game);
  for (unsigned heap = 0; heap <= last && !::testing::Test::HasFailure(); ++heap) {
    bench.plain.value(rules, {heap});  // In order, so that its recursion stays shallow.
    if (heap >= first) expect_shortcuts_hold(bench, rules, {heap});
  }
}

}  // namespace grundy::testing
