#include "games/amount_list.hpp"

#include <algorithm>
#include <limits>

#include "grundy/error.hpp"

namespace grundy {

const std::vector<Range<std::uint64_t>>& AmountList::up_to(std::uint64_t limit) {
  if (limit > limit_) {
    claim_.resize(0);
    amounts_ = set_.up_to(limit, claim_);
    limit_ = limit;
  }
  return amounts_;
}

bool for_each_amount(const SubtractionSet& set, const Natural& limit,
                     const std::function<bool(const Natural&)>& visit) {
  Natural next = 1;
  const auto visit_ranges = [&](const auto& ranges) {
    for (const auto& [first, last] : ranges) {
      for (next = std::max<Natural>(next, first); next <= last && next <= limit; ++next) {
        if (!visit(next)) return false;
      }
    }
    return true;
  };
  if (set.is_finite()) return visit_ranges(set.ranges());

  // In growing stretches, so that a visitor who stops early pays only for what it saw.
  Budget uncounted({.threads = 1, .memory = std::numeric_limits<std::uint64_t>::max()});
  AmountList amounts(set, uncounted);
  for (Natural stretch = 1024;; stretch *= 2) {
    if (!stretch.fits_word())
      throw OutOfReach("the amounts of an infinite set are listed below 2^63 only");
    if (!visit_ranges(amounts.up_to(std::min(stretch, limit).word()))) return false;
    if (stretch >= limit) return true;
  }
}

}  // namespace grundy
