#include "sequence/subtraction/multiset.hpp"

#include <algorithm>

namespace grundy::subtraction {

void Multiset::reserve(std::uint64_t bound) {
  if (bound < counts_.size()) return;
  const std::uint64_t size = bound + bound / 2 + 64;
  claim_.resize(size + size / 32, sizeof(std::uint64_t));
  counts_.reserve(size);
  counts_.resize(size);
  mark_absent_values();
}

void Multiset::clear() {
  std::ranges::fill(counts_, 0);
  mark_absent_values();
}

void Multiset::mark_absent_values() {
  levels_.clear();
  for (std::uint64_t places = counts_.size(); places > 1; places = levels_.back().size()) {
    levels_.emplace_back((places + 63) / 64);
  }
  for (std::uint64_t value = 0; value < counts_.size(); ++value) {
    if (counts_[value] == 0) mark(value);
  }
}

}  // namespace grundy::subtraction
