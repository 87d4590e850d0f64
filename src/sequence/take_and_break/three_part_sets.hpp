#pragma once

#include <cstdint>
#include <vector>

#include "core/budget.hpp"
#include "sequence/take_and_break/value_set.hpp"
#include "sequence/value_table.hpp"

namespace grundy::take_and_break {

/// The values of the splits of 0, 1, 2, ... stones into three heaps.
class ThreePartSets {
 public:
  ThreePartSets(bool unequal, Budget& budget)
      : gap_(unequal ? 1 : 0), claim_(budget, "the splits into three heaps") {}

  /// Makes `set` that of `total`, which must rise from call to call. Smaller heaps are in `values`
  /// and worth less than `bound`.
  void compute(const ValueTable& values, std::uint64_t bound, std::uint64_t total, ValueSet& set);

 private:
  void skip_to(const ValueTable& values, std::uint64_t total);

  std::uint64_t gap_;  // The least difference between two parts.
  std::uint64_t total_ = 0;
  std::vector<ValueSet> pairs_;  // By the sum of the two smaller parts.
  MemoryClaim claim_;
};

}  // namespace grundy::take_and_break
