#pragma once

#include <cstdint>

#include "grundy/answers.hpp"
#include "questions/winning_moves.hpp"

namespace grundy {

DescribedMove describe_move(const Sum& sum, const SumMove& move);

/// Has the solver find every value, even those that the verdict can do without.
void compute_values(Solver& solver, const Sum& sum);

/// Lists up to `moves` winning or drawing moves. With 0 it neither lists nor counts them.
Solution solve(Solver& solver, const Sum& sum, std::uint64_t moves);

}  // namespace grundy
