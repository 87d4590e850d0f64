#pragma once

#include "engine/solver.hpp"

namespace grundy {

/// For work that needs the value of every position with numbers up to `last`: throws OutOfReach now
/// if the largest is past a limit, and not after all the others.
void require_range_in_reach(Solver& solver, const Game& game, const Natural& last);

}  // namespace grundy
