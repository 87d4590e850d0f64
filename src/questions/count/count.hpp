#pragma once

#include "grundy/answers.hpp"
#include "questions/count/tuples.hpp"
#include "questions/table.hpp"

namespace grundy {

/// Counts the sums whose positions are all in the range. Throws BadInput or OutOfReach.
Counts count_sums(Solver& solver, const TableRange& range, const Tuples& tuples);

}  // namespace grundy
