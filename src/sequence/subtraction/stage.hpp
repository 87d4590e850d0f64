#pragma once

#include <algorithm>
#include <cstdint>

#include "core/budget.hpp"

namespace grundy::subtraction {

/// The heaps begin..end-1, which one method appends to a table of `begin` values.
struct Stage {
  std::uint64_t begin;
  std::uint64_t end;
  std::uint64_t goal;  ///< The size that the table is to reach in the end.

  /// The next stage on the way to heap `last`. It at most doubles the table, so that the past is a
  /// fair guide to it. A method may need a few bytes for each of its heaps, which bounds it too.
  static Stage after(std::uint64_t size, std::uint64_t last, const Budget& budget) {
    const std::uint64_t heaps =
        std::clamp<std::uint64_t>(std::min(size, budget.memory_left() / 8), 256, 1 << 22);
    return {size, std::min(size + heaps, last + 1), last + 1};
  }

  std::uint64_t size() const { return end - begin; }

  /// Throws if the budget ends the work.
  void report(const Budget& budget, std::uint64_t done) const {
    budget.report({"computing values", done, goal});
  }
};

}  // namespace grundy::subtraction
