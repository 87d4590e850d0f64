#pragma once

#include <cstdint>
#include <vector>

#include "core/budget.hpp"
#include "sequence/take_and_break/bit_planes.hpp"
#include "sequence/take_and_break/value_set.hpp"
#include "sequence/value_table.hpp"

namespace grundy::take_and_break {

/// The values of the splits of a number of stones into two heaps of different sizes.
class TwoPartSets {
 public:
  explicit TwoPartSets(Budget& budget)
      : budget_(budget), claim_(budget, "the splits into two heaps") {}

  /// Makes `set` that of `total`. Smaller heaps are in `values` and worth less than `bound`, a
  /// power of two from 64 up. Totals must ascend, and those up to `last` are expected next.
  void compute(const ValueTable& values, std::uint64_t bound, std::uint64_t total,
               std::uint64_t last, ValueSet& set);

 private:
  bool planes_may_pay(std::uint64_t bound, std::uint64_t total, std::uint64_t last) const;
  void start_stretch(const ValueTable& values, std::uint64_t bound, std::uint64_t first);
  std::uint64_t strike_out_pairs(std::span<const std::uint32_t> by_frequency);
  void strike_out_equal_values(std::span<const std::int32_t> heaps);
  void transpose_stretch();

  Budget& budget_;
  MemoryClaim claim_;
  std::vector<std::uint8_t> marks_;

  std::vector<std::vector<std::int32_t>> heaps_worth_;  // By value, ascending, below first_.
  std::vector<std::uint64_t> plane_;                    // Of one value at a time.
  std::uint64_t first_ = 1;                             // The totals of the stretch.
  std::uint64_t end_ = 0;
  std::vector<Stretch> missed_;      // By value: the totals with no such split below first_.
  std::vector<std::uint64_t> sets_;  // The complement, total by total.
  std::uint64_t no_planes_before_ = Stretch::length;
};

}  // namespace grundy::take_and_break
