#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "core/budget.hpp"
#include "sequence/subtraction_set.hpp"
#include "sequence/take_and_break_code.hpp"
#include "sequence/value_table.hpp"

namespace grundy::store {

/// The definition of a heap's value, move by move. It shares no code with the kernels.
class PlainMex {
 public:
  /// `rules` are as Kernel::rules gives them. Throws BadInput.
  PlainMex(std::string_view rules, const ValueTable& values, Budget& budget);

  /// What `heap` must be worth, given the table's smaller heaps. Any thread may call it.
  std::uint64_t operator()(std::uint64_t heap) const;

 private:
  const ValueTable& values_;
  const Budget& budget_;
  std::uint64_t bound_;  // Above every nim-sum of values.
  MemoryClaim claim_;
  std::optional<TakeAndBreakCode> code_;
  std::vector<Range<std::uint64_t>> amounts_;  // Without a code.
};

}  // namespace grundy::store
