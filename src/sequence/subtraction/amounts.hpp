#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/budget.hpp"
#include "sequence/subtraction_set.hpp"

namespace grundy::subtraction {

using AmountRange = Range<std::uint64_t>;

/// The amounts that a move may take, listed as far as the table has needed them.
class Amounts {
 public:
  enum class Rule { in_set, not_in_set };

  Amounts(SubtractionSet set, Rule rule, Budget& budget);

  const SubtractionSet& set() const { return set_; }

  /// The largest member of a finite set, or 2^64 - 1 if it is larger.
  std::uint64_t largest_member() const;

  /// The ranges that start below `end`: ascending, with gaps between them. The last may be cut
  /// short, but not below `end`. The span lasts until the next call.
  std::span<const AmountRange> ranges_below(std::uint64_t end);

  /// The amounts below `end`, one by one and ascending. The span lasts until the next call.
  std::span<const std::uint64_t> each_below(std::uint64_t end);

 private:
  void list_up_to(std::uint64_t limit);

  SubtractionSet set_;
  Rule rule_;
  Budget& budget_;
  MemoryClaim ranges_claim_;
  MemoryClaim each_claim_;
  std::uint64_t limit_ = 0;  // `ranges_` holds every amount up to here.
  std::vector<AmountRange> ranges_;
  std::vector<std::uint64_t> each_;
};

}  // namespace grundy::subtraction
