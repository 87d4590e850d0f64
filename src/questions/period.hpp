#pragma once

#include <cstdint>

#include "engine/solver.hpp"
#include "grundy/answers.hpp"

namespace grundy {

/// Looks among heaps 0..last, and stops once a period is proved. Without `last` it goes to 2e6, or
/// less far in a search that is slow. Throws BadInput for a game that is not played on one heap.
PeriodAnswer find_period(Solver& solver, const Game& game, std::optional<std::uint64_t> last);

}  // namespace grundy
