#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "sequence/value_table.hpp"

namespace grundy::subtraction {

/// Where the heaps of a stage, and their options, stand in a plane of bits.
///
/// Stretches of the table that no amount reaches from the stage are left out, so a plane is small
/// even when the amounts are huge. Each amount becomes a *distance* between two bits.
class PlaneLayout {
 public:
  /// For a stage of `words` words.
  PlaneLayout(std::span<const std::uint64_t> amounts, std::uint64_t words);

  /// How many words of a plane come before the stage: at least a tile, and whole cache lines.
  std::int64_t words_before() const { return words_before_; }

  /// The distances of at least a tile with this remainder modulo 8, ascending.
  std::span<const std::int64_t> distances(std::size_t remainder) const {
    return distances_[remainder];
  }

  /// Makes the words before `stage` the plane of `value`.
  void mark_past(const ValueTable& table, std::uint32_t value, std::uint64_t* stage) const;

 private:
  // Consecutive words of a plane. Both ends count backwards from the stage, in words.
  struct Stretch {
    std::uint64_t far_end;
    std::uint64_t near_end;
    std::uint64_t skipped;  // The words left out between it and the stage.
  };

  std::vector<Stretch> stretches_;
  std::array<std::vector<std::int64_t>, 8> distances_;
  std::int64_t words_before_;
};

}  // namespace grundy::subtraction
