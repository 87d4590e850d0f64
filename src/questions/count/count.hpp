#pragma once

#include <optional>

#include "questions/count/tuples.hpp"
#include "questions/table.hpp"

namespace grundy {

/// How many sums the player to move loses, wins and draws.
struct Counts {
  Natural losing;
  Natural winning;
  Natural drawn;
  Natural total;
  Basis basis = Basis::computed;
};

/// Counts the sums whose positions are all in the range. Throws OutOfReach.
Counts count_sums(Solver& solver, const TableRange& range, const Tuples& tuples);

}  // namespace grundy
