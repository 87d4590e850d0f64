#include <gtest/gtest.h>

#include <random>

#include "support/plain_play.hpp"

namespace grundy::testing {
namespace {

bool wins_misere(const Game& game, const Position& position, std::map<Position, bool>& known) {
  if (const auto found = known.find(position); found != known.end()) return found->second;
  const std::vector<Move> moves = all_moves(game, position);
  return known[position] = moves.empty() || std::ranges::any_of(moves, [&](const Move& move) {
                             return !wins_misere(game, move.leaves[0].position, known);
                           });
}

TEST(MisereBoards, BothSearchesAgreeWithPlainPlay) {
  std::mt19937 random(1);
  for (const char* start :
       {"cram 3x5", "cram 2x6", "cram 1x11", "chomp 4x5", "chomp 6x2", "divisors 14",
        "node-kayles:grid:3x5", "node-kayles:grid:4x4", "node-kayles:queens:6"}) {
    Workbench bench;
    Solver misere(bench.budget, Convention::misere);
    std::map<Position, bool> known;
    for (int round = 0; round < 5; ++round) {
      for (Sum sum = bench.catalogue.sum(start);;) {
        SCOPED_TRACE(write_sum(sum));
        const auto& [game, position, copies] = sum[0];
        const Winner winner = wins_misere(*game, position, known) ? Winner::first : Winner::second;
        ASSERT_EQ(misere.winner(sum), winner);
        ASSERT_EQ(misere.misere_play().winner(sum), winner);
        const std::vector<Move> moves = all_moves(*game, position);
        if (moves.empty()) break;
        sum = moves[random() % moves.size()].leaves;
      }
    }
  }
}

}  // namespace
}  // namespace grundy::testing
