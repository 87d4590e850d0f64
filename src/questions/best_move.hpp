#pragma once

#include <optional>

#include "questions/winning_moves.hpp"

namespace grundy {

/// A move that wins, or else keeps a draw, or else any. Empty if there is no move, or if a winning
/// one exists but none is known. Throws OutOfReach.
std::optional<SumMove> best_move(Solver& solver, const Sum& sum);

}  // namespace grundy
