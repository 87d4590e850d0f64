#pragma once

#include <cstdint>
#include <vector>

#include "engine/solver.hpp"
#include "grundy/answers.hpp"

namespace grundy {

/// A move in one copy of sum[index].
struct SumMove {
  std::size_t index;
  Natural component;  ///< Counted from 0, with every copy of a run.
  Move move;
};

struct WinningMoves {
  std::vector<SumMove> listed;
  std::optional<Natural> count;
};

/// The first `wanted` winning moves, by component and then in the game's order.
WinningMoves find_winning_moves(Solver& solver, const Sum& sum, const Verdict& verdict,
                                std::uint64_t wanted);

DescribedMove describe_move(const Sum& sum, const SumMove& move);

/// Lists up to `moves` winning moves. With 0 it neither lists nor counts them.
Solution solve(Solver& solver, const Sum& sum, std::uint64_t moves);

}  // namespace grundy
