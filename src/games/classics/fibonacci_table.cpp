// A larger limit only adds options, so a heap's value rises with the limit, and a short row of
// thresholds tells it all. Taking k leaves the limit 2k, so the heaps that can move to a given heap
// and leave a given value are an interval. The least take that leaves a value is then found in a
// sweep over those intervals.

#include "games/classics/fibonacci_table.hpp"

#include <algorithm>

#include "grundy/error.hpp"

namespace grundy {
namespace {

constexpr const char* fibonacci_table_purpose = "the table of Fibonacci Nim";

}  // namespace

FibonacciTable::Sources::Sources(Budget& budget)
    : waiting(budget, fibonacci_table_purpose), open(budget, fibonacci_table_purpose) {}

std::optional<std::uint32_t> FibonacciTable::Sources::nearest(std::uint32_t from) {
  while (!waiting.empty() && waiting[0].first <= from) {
    const Source source = waiting[0];
    // A source that a larger heap outlasts will never be the nearest.
    while (!open.empty() && open[0].heap < source.heap && open[0].last <= source.last) {
      std::ranges::pop_heap(open, {}, &Source::heap);
      open.pop_back();
    }
    open.push_back(source);
    std::ranges::push_heap(open, {}, &Source::heap);
    std::ranges::pop_heap(waiting, std::greater(), &Source::first);
    waiting.pop_back();
  }
  while (!open.empty() && open[0].last < from) {
    std::ranges::pop_heap(open, {}, &Source::heap);
    open.pop_back();
  }
  return open.empty() ? std::nullopt : std::optional(open[0].heap);
}

FibonacciTable::FibonacciTable(Budget& budget)
    : budget_(budget),
      thresholds_(budget, fibonacci_table_purpose),
      row_starts_(budget, fibonacci_table_purpose) {
  row_starts_.push_back(0);
}

std::optional<ExactValue> FibonacciTable::value(const Position& position, Effort effort) {
  const Natural& heap = position[0];
  if (heap >= heaps()) {
    constexpr std::uint64_t modest = 100'000;
    constexpr std::uint64_t largest = 1'000'000'000;
    if (effort == Effort::modest && heap > modest) return std::nullopt;
    if (heap > largest) {
      throw OutOfReach(
          "no formula for its values is known, and their table ends at 1e9; ask for less");
    }
    // Values grow about as fast as the logarithm, so this refuses early what cannot fit.
    MemoryClaim(budget_, fibonacci_table_purpose)
        .resize(heap.word() - heaps(), sizeof(std::uint32_t) * heap.bit_width());
    while (heaps() <= heap) {
      if (heaps() % 4096 == 0) budget_.report({"heaps", heaps(), heap.word()});
      add_heap();
    }
  }
  const std::span row(thresholds_.begin() + row_starts_[heap.word()],
                      thresholds_.begin() + row_starts_[heap.word() + 1]);
  const auto passed = std::ranges::upper_bound(row, fibonacci_limit(position).word());
  return ExactValue{passed - row.begin(), Basis::computed};
}

void FibonacciTable::add_heap() {
  const std::uint32_t heap = heaps();
  const std::uint64_t start = row_starts_.back();
  thresholds_.resize(start);  // Drops a row that ran out of memory.
  row_starts_.make_room(1);
  for (std::uint32_t value = 0, threshold = 0;; ++value) {
    if (value == sources_.size()) sources_.emplace_back(budget_);
    sources_[value].waiting.make_room(1);
    const std::optional<std::uint32_t> nearest = sources_[value].nearest(heap);
    if (!nearest) break;
    threshold = std::max(threshold, heap - *nearest);
    thresholds_.push_back(threshold);
  }
  row_starts_.push_back(thresholds_.size());

  std::uint32_t first = heap + 1;
  for (std::uint64_t at = start; at <= thresholds_.size(); ++at) {
    const std::uint32_t end =
        at < thresholds_.size() ? heap + (thresholds_[at] + 1) / 2 : UINT32_MAX;
    if (end <= first) continue;
    ClaimedVector<Source>& waiting = sources_[at - start].waiting;
    waiting.push_back({heap, first, end - 1});
    std::ranges::push_heap(waiting, std::greater(), &Source::first);
    first = end;
  }
}

}  // namespace grundy
