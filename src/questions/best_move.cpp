#include "questions/best_move.hpp"

namespace grundy {
namespace {

// In heap games the first move is the smallest, and plays on longest.
std::optional<SumMove> first_move(const Sum& sum) {
  std::optional<SumMove> found;
  Natural first_copy = 0;
  for (std::size_t i = 0; i < sum.size() && !found; first_copy += sum[i++].copies) {
    if (!sum[i].game->lists_moves(sum[i].position)) return SumMove{i, first_copy, {}};
    sum[i].game->moves(sum[i].position, [&](const Move& move) {
      found = {i, first_copy, move};
      return false;
    });
  }
  return found;
}

}  // namespace

std::optional<SumMove> best_move(Solver& solver, const Sum& sum) {
  const Verdict verdict = solver.verdict(sum);
  if (verdict.winner == Winner::second) return first_move(sum);
  const std::vector<SumMove> moves = verdict.winner == Winner::draw
                                         ? find_drawing_moves(solver, sum, 1)
                                         : find_winning_moves(solver, sum, verdict, 1).listed;
  return moves.empty() ? std::nullopt : std::optional(moves.front());
}

}  // namespace grundy
