#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <vector>

#include "grundy/natural.hpp"

namespace grundy {

/// Goes through the subsets of one size of 0..n-1.
class Combination {
 public:
  Combination(std::size_t size, std::size_t n) : members_(size), n_(n) {
    std::iota(members_.begin(), members_.end(), 0);
  }

  /// Ascending.
  const std::vector<std::uint32_t>& members() const { return members_; }

  /// After the last, starts again and returns false.
  bool advance() {
    auto moved = members_.end();
    for (std::size_t end = n_; moved != members_.begin() && moved[-1] + 1 == end; --end) --moved;
    const bool has_next = moved != members_.begin();
    std::iota(moved, members_.end(), has_next ? ++moved[-1] + 1 : 0);
    return has_next;
  }

  /// How many there are in all.
  Natural count() const {
    Natural count = 1;
    for (std::size_t i = 0; i < std::min(members_.size(), n_ - members_.size()); ++i) {
      count = count * (n_ - i) / (i + 1);
    }
    return count;
  }

 private:
  std::vector<std::uint32_t> members_;
  std::size_t n_;
};

}  // namespace grundy
