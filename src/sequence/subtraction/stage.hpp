#pragma once

#include <cstdint>

#include "core/budget.hpp"

namespace grundy::subtraction {

/// The heaps begin..end-1, which one method appends to a table of `begin` values.
struct Stage {
  std::uint64_t begin;
  std::uint64_t end;
  std::uint64_t goal;  ///< The size that the table is to reach in the end.

  std::uint64_t size() const { return end - begin; }

  /// Throws if the budget ends the work.
  void report(const Budget& budget, std::uint64_t done) const {
    budget.report({"computing values", done, goal});
  }
};

}  // namespace grundy::subtraction
