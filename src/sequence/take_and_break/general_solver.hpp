#pragma once

#include <cstdint>
#include <vector>

#include "core/budget.hpp"
#include "sequence/take_and_break/code_shape.hpp"
#include "sequence/take_and_break/two_part_sets.hpp"
#include "sequence/take_and_break/value_set.hpp"
#include "sequence/value_table.hpp"

namespace grundy::take_and_break {

/// Computes values from whole sets of options. It serves every size of value, and every code that
/// leaves two heaps at most.
class GeneralSolver {
 public:
  GeneralSolver(const TakeAndBreakCode& code, const CodeShape& shape, ThreadPool& pool,
                Budget& budget);

  /// Appends the heaps up to `last`, and reports progress towards `goal`. Other solvers may have
  /// appended heaps since the last call.
  void extend(ValueTable& values, std::uint64_t last, std::uint64_t goal);

  /// From now on it is held to a method of so many nanoseconds a heap.
  void set_rival(double nanoseconds) { two_part_sets_.set_rival(nanoseconds); }

  /// From the end of `values` on. If it then fails to, it says no for a while.
  bool may_beat_rival(const ValueTable& values) const {
    return two_part_sets_.may_use_pairs(values.largest(), values.size());
  }

  /// Whether an exception left a heap half done. Such a solver must be replaced.
  bool is_torn() const { return torn_; }

 private:
  // Neighbouring places that allow the same kind of split.
  struct Run {
    std::uint32_t first_place;
    SlidingUnion sets;
  };

  // One kind of split: into any two parts, or two that differ.
  struct Split {
    bool unequal;
    std::vector<Run> runs;                    // Before the cycle.
    std::vector<std::uint32_t> cycle_places;  // In its first turn.
    std::vector<ValueSet> recent;             // By total, modulo the number of places.
  };

  // The options that the repeating digits give one residue class of heaps.
  struct Tail {
    ValueSet options;
    std::size_t full_words = 0;
  };

  void add_split(bool unequal);
  void widen_bound(const ValueTable& values);
  void compute_splits(const ValueTable& values, std::uint64_t total, std::uint64_t last);
  std::uint32_t value_of(const ValueTable& values, std::uint64_t heap);

  const TakeAndBreakCode& code_;
  const CodeShape& shape_;
  Budget& budget_;
  MemoryClaim claim_;
  std::vector<Split> splits_;
  std::vector<Tail> tails_;
  TwoPartSets two_part_sets_;
  ValueSet unequal_pairs_;
  ValueSet options_;
  std::uint64_t next_heap_ = 0;
  std::uint64_t bound_ = 0;  // A power of two above the values so far.
  std::uint64_t unreported_work_ = 0;
  bool torn_ = false;
};

}  // namespace grundy::take_and_break
