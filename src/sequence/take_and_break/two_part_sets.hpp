#pragma once

#include <cstdint>
#include <vector>

#include "core/budget.hpp"
#include "sequence/take_and_break/value_set.hpp"
#include "sequence/value_table.hpp"

namespace grundy::take_and_break {

/// The values of the splits of a number of stones into two heaps of different sizes.
class TwoPartSets {
 public:
  /// Makes `set` that of `total`. Smaller heaps are in `values` and worth less than `bound`, a
  /// power of two.
  void compute(const ValueTable& values, std::uint64_t bound, std::uint64_t total, ValueSet& set) {
    set.clear();
    const auto words = set.words(bound / 64);
    values.visit([&](auto value_of) {
      for (std::uint64_t part = 1; 2 * part < total; ++part) {
        const std::uint32_t value = value_of[part] ^ value_of[total - part];
        words[value / 64] |= 1ULL << value % 64;
      }
    });
  }
};

}  // namespace grundy::take_and_break
