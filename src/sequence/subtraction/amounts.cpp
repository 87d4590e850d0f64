#include "sequence/subtraction/amounts.hpp"

#include <algorithm>
#include <utility>

#include "core/arithmetic.hpp"

namespace grundy::subtraction {
namespace {

// Replaces the ranges by the gaps that they leave in 1..limit.
void complement(std::vector<AmountRange>& ranges, std::uint64_t limit) {
  std::uint64_t covered = 0;
  for (AmountRange& range : ranges) {
    const AmountRange gap{covered + 1, range.first - 1};
    covered = std::exchange(range, gap).last;
  }
  if (covered < limit) ranges.push_back({covered + 1, limit});
  if (ranges.front().last == 0) ranges.erase(ranges.begin());
}

}  // namespace

Amounts::Amounts(SubtractionSet set, Rule rule, Budget& budget)
    : set_(std::move(set)),
      rule_(rule),
      budget_(budget),
      ranges_claim_(budget, "the list of amounts"),
      each_claim_(budget, "the list of amounts") {}

std::uint64_t Amounts::largest_member() const { return saturated(set_.ranges().back().last); }

std::span<const AmountRange> Amounts::ranges_below(std::uint64_t end) {
  // Doubling keeps the listing in proportion to the table, however small its steps.
  if (limit_ < end) list_up_to(set_.is_finite() ? UINT64_MAX : std::max(end, 2 * limit_));
  return {ranges_.begin(), std::ranges::lower_bound(ranges_, end, {}, &AmountRange::first)};
}

std::span<const std::uint64_t> Amounts::each_below(std::uint64_t end) {
  const std::span<const AmountRange> ranges = ranges_below(end);
  const std::uint64_t next = each_.empty() ? 1 : each_.back() + 1;
  const auto unlisted = std::ranges::lower_bound(ranges, next, {}, &AmountRange::last);
  for (const auto& [first, last] : std::span(unlisted, ranges.end())) {
    for (std::uint64_t amount = std::max(first, next); amount <= last && amount < end; ++amount) {
      if (each_.size() == each_.capacity()) {
        const std::size_t capacity = 2 * each_.size() + 64;
        each_claim_.resize(capacity, sizeof(amount));
        each_.reserve(capacity);
      }
      each_.push_back(amount);
    }
  }
  return {each_.begin(), std::ranges::lower_bound(each_, end)};
}

void Amounts::list_up_to(std::uint64_t limit) {
  limit_ = 0;
  ranges_ = std::vector<AmountRange>();
  ranges_claim_.resize(0);
  ranges_ = set_.up_to(limit, ranges_claim_, budget_);
  if (rule_ == Rule::not_in_set) complement(ranges_, limit);
  limit_ = limit;
}

}  // namespace grundy::subtraction
