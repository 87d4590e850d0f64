#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/budget.hpp"
#include "sequence/take_and_break/crew.hpp"
#include "sequence/take_and_break/old_splits.hpp"

namespace grundy::take_and_break {

/// Consecutive values v, cut into the byte v / 8 and the bit v % 8 that stand for them in a set.
struct CutValues {
  const std::uint8_t* bytes;
  const std::uint8_t* bits;
};

inline constexpr std::size_t longest_sift = 2048;

/// Inserts a[i] ^ b[i] into `set` for each i below `count`, and reads up to 63 values more. The
/// set has 2, 4, 8, 16 or 32 words. Fast when it already holds most of them.
void sift(CutValues a, CutValues b, std::size_t count, std::span<std::uint64_t> set);

/// Finds old splits by looking at every one. Best when many values are about equally frequent.
class SplitSieve {
 public:
  static constexpr std::uint64_t largest_bound = 2048;
  static constexpr std::uint64_t most_totals = 256;

  SplitSieve(Crew& crew, Budget& budget)
      : crew_(crew), budget_(budget), claim_(budget, "the sieve of splits") {}

  /// About how many nanoseconds a total takes.
  static double cost(std::uint64_t total, std::uint64_t bound);

  /// Fills the sets of a few totals, later than the last.
  void find(const ValueTable& values, OldSplits& splits);

  /// Makes `set` that of one total.
  void find(const ValueTable& values, std::uint64_t total, std::span<std::uint64_t> set);

  /// Adds to `set` the values of the splits of `total` whose smaller part is in first..end - 1.
  void add(const ValueTable& values, std::uint64_t total, std::uint64_t first, std::uint64_t end,
           std::span<std::uint64_t> set);

 private:
  void sift_parts(std::uint64_t total, std::uint64_t first, std::uint64_t end,
                  std::span<std::uint64_t> set) const;
  void take_in(const ValueTable& values, std::uint64_t end);
  void find_share(const ValueTable& values, OldSplits& splits, std::uint64_t first,
                  std::uint64_t end) const;

  Crew& crew_;
  Budget& budget_;
  MemoryClaim claim_;
  std::vector<std::uint8_t> marks_;
  // As one part of a split grows the other shrinks, so the values are kept both ways round.
  std::uint64_t size_ = 0;
  std::uint64_t capacity_ = 0;
  std::vector<std::uint8_t> bytes_;
  std::vector<std::uint8_t> bits_;
  std::vector<std::uint8_t> bytes_backward_;  // Heap n is at capacity_ - n.
  std::vector<std::uint8_t> bits_backward_;
};

}  // namespace grundy::take_and_break
