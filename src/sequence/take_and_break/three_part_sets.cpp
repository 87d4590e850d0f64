// Splits into three parts a <= b <= c, without a loop over pairs.
//
// For each sum a + b keep the set of G(a) ^ G(b) over the pairs whose b is small enough for c.
// When the total grows by one so does c, which admits just one more pair. A total then costs one
// insertion and one pass over a set for each c.

#include "sequence/take_and_break/three_part_sets.hpp"

namespace grundy::take_and_break {

void ThreePartSets::compute(const ValueTable& values, std::uint64_t bound, std::uint64_t total,
                            ValueSet& set) {
  const std::uint64_t largest_sum = 2 * total / 3;
  claim_.resize(largest_sum + 1, ValueSet::bytes_below(bound) + sizeof(ValueSet));
  pairs_.resize(largest_sum + 1);
  if (total_ < total) skip_to(values, total);
  set.clear();
  values.visit([&](auto value_of) {
    for (std::uint64_t sum = 2; sum <= largest_sum; ++sum) {
      const std::uint64_t c = total_ - sum;
      const std::uint64_t b = c - gap_;
      if (b < sum && sum - b + gap_ <= b) pairs_[sum].insert(value_of[sum - b] ^ value_of[b]);
      set.insert_nim_sums(pairs_[sum], value_of[c]);
    }
  });
  ++total_;
}

// Admits the pairs of the totals before `total` and spares their passes, which are the dear part.
void ThreePartSets::skip_to(const ValueTable& values, std::uint64_t total) {
  values.visit([&](auto value_of) {
    for (std::uint64_t sum = 2; sum < pairs_.size(); ++sum) {
      claim_.budget().report({"resuming", sum, pairs_.size()});
      for (std::uint64_t b = (sum + gap_ + 1) / 2; b < sum && sum + b + gap_ < total; ++b) {
        pairs_[sum].insert(value_of[sum - b] ^ value_of[b]);
      }
    }
  });
  total_ = total;
}

}  // namespace grundy::take_and_break
