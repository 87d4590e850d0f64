// The options of heap n through the amounts first..last are the heaps n-last..n-first: a window
// that slides along the table. From one heap to the next each window gains a value and loses one,
// so a multiset of the values in all windows is cheap to keep, and its mex is the next value.

#include "sequence/subtraction/sliding_counts.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "core/text.hpp"
#include "grundy/error.hpp"

namespace grundy::subtraction {

void SlidingCounts::extend(ValueTable& values, std::span<const AmountRange> ranges,
                           const Stage& stage) {
  const std::uint64_t heaps_between_reports = 1 + (1 << 18) / (ranges.size() + 1);
  while (values.size() < stage.end) {
    stage.report(budget_, values.size());
    options_.reserve(std::uint64_t{values.largest()} + 1);
    const bool is_counted = std::exchange(counted_at_, std::nullopt) == values.size();
    values.visit([&]<class Value>(std::span<const Value> known) {
      if (!is_counted) count_afresh(known, ranges);
      slide<Value>(values, ranges, std::min(stage.end, known.size() + heaps_between_reports));
    });
    counted_at_ = values.size();
  }
}

template <class Value>
void SlidingCounts::count_afresh(std::span<const Value> values,
                                 std::span<const AmountRange> ranges) {
  options_.clear();
  for (const auto& [first, last] : ranges) {
    for (std::uint64_t amount = first; amount <= last && amount < values.size(); ++amount) {
      options_.insert(values[values.size() - 1 - amount]);
      budget_.tick();
    }
  }
}

// Stops early after a value that outgrows the table's type or the multiset.
template <class Value>
void SlidingCounts::slide(ValueTable& table, std::span<const AmountRange> ranges,
                          std::uint64_t end) {
  const std::span<Value> values = table.room<Value>(end);
  const std::uint64_t largest_fit =
      std::min<std::uint64_t>(std::numeric_limits<Value>::max(), options_.bound() - 1);
  Value largest = 0;
  for (std::uint64_t heap = table.size(); heap < end; ++heap) {
    for (const auto [first, last] : ranges) {
      if (first > heap) break;
      options_.insert(values[heap - first]);
      if (last < heap) options_.erase(values[heap - last - 1]);
    }
    const std::uint64_t mex = options_.mex();
    if (mex > largest_fit) {
      table.keep(heap, largest);
      if (mex > UINT32_MAX) {
        throw OutOfReach(fmt::format(
            "the value of heap {} needs more than the 32 bits of a table; ask for a smaller heap",
            heap));
      }
      table.push_back(static_cast<std::uint32_t>(mex));
      return;
    }
    values[heap] = static_cast<Value>(mex);
    largest = std::max(largest, values[heap]);
  }
  table.keep(end, largest);
}

}  // namespace grundy::subtraction
