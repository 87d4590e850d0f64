#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "sequence/subtraction_set.hpp"

namespace grundy {

/// The amounts of a set, listed again only when a higher limit is asked for.
class AmountList {
 public:
  AmountList(SubtractionSet set, Budget& budget)
      : set_(std::move(set)), claim_(budget, "the list of amounts") {}

  /// Holds every amount up to `limit`, and perhaps more.
  const std::vector<Range<std::uint64_t>>& up_to(std::uint64_t limit);

 private:
  SubtractionSet set_;
  MemoryClaim claim_;
  std::vector<Range<std::uint64_t>> amounts_;
  std::uint64_t limit_ = 0;
};

/// Gives `visit` each amount up to `limit`, ascending, until it returns false. Then returns false.
bool for_each_amount(const SubtractionSet& set, const Natural& limit,
                     const std::function<bool(const Natural&)>& visit);

}  // namespace grundy
