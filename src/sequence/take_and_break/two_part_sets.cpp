// Every split into two heaps, with no need of a mask.
//
// The splits of the next few totals into heaps that are known already are found ahead, by one of
// two vector methods. The splits with a newer part are few, and follow total by total.

#include "sequence/take_and_break/two_part_sets.hpp"

#include <algorithm>

namespace grundy::take_and_break {
namespace {

// Both methods keep a few bytes for each heap.
constexpr std::uint64_t most_heaps = 1 << 23;

}  // namespace

void TwoPartSets::compute(const ValueTable& values, std::uint64_t bound, std::uint64_t total,
                          std::uint64_t last, ValueSet& set) {
  if (total >= ahead_.end) look_ahead(values, bound, total, last);
  const std::span<std::uint64_t> words = set.words(bound / 64);
  const bool can_sieve = total <= most_heaps && bound <= SplitSieve::largest_bound;
  if (total >= ahead_.end) {
    if (can_sieve) return sieve_.find(values, total, words);
    return list_splits(values, total, 1, (total + 1) / 2, marks_, words);
  }

  const std::uint64_t end_of_new = total - ahead_.first + 1;
  if (can_sieve) {
    std::ranges::fill(words, 0);
  } else {
    list_splits(values, total, 1, end_of_new, marks_, words);
  }
  const std::span<const std::uint64_t> old = ahead_.of(total);
  for (std::size_t i = 0; i < old.size(); ++i) words[i] |= old[i];
  if (can_sieve) sieve_.add(values, total, 1, end_of_new, words);
}

void TwoPartSets::look_ahead(const ValueTable& values, std::uint64_t bound, std::uint64_t first,
                             std::uint64_t last) {
  constexpr std::uint64_t fewest_heaps = 2 * Stretch::length;
  constexpr std::uint64_t largest_bound = 1 << 13;
  if (first < fewest_heaps || first > most_heaps || bound > largest_bound) return;
  claim_.resize(bound, Stretch::length / 8 + 1);
  const auto prepare = [&](std::uint64_t totals) -> OldSplits& {
    ahead_.first = first;
    ahead_.end = first + totals;
    ahead_.words_per_set = bound / 64;
    ahead_.words.resize(totals * ahead_.words_per_set);
    return ahead_;
  };

  const bool can_sieve = bound <= SplitSieve::largest_bound;
  if (first >= no_pairs_before_ && bound <= first && last - first >= Stretch::length / 8) {
    // Only a trial shows what the pairs cost. One that loses is not repeated soon.
    const double cost = pairs_.find(values, prepare(Stretch::length));
    const double other_cost =
        can_sieve ? SplitSieve::cost(first, bound) : 0.5 * static_cast<double>(first);
    if (cost > other_cost) no_pairs_before_ = 2 * first;
  } else if (can_sieve) {
    sieve_.find(values, prepare(std::min(last - first + 1, SplitSieve::most_totals)));
  }
}

}  // namespace grundy::take_and_break
