#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/words.hpp"

namespace grundy::take_and_break {

/// A set of values, one bit each, that grows as it must.
class ValueSet {
 public:
  /// The memory of a set of values below `bound`.
  static std::uint64_t bytes_below(std::uint64_t bound) {
    return sizeof(ValueSet) + 16 + bound / 8;
  }

  void clear() { words_.clear(); }

  void insert(std::uint32_t value) { set_bit(words(value / 64 + 1).data(), value); }

  /// Word i holds the values 64 i to 64 i + 63.
  std::uint64_t word(std::size_t i) const { return i < words_.size() ? words_[i] : 0; }

  /// The first `count` words, for writing.
  std::span<std::uint64_t> words(std::size_t count) {
    if (words_.size() < count) words_.resize(count);
    return {words_.data(), count};
  }

  ValueSet& operator|=(const ValueSet& other) {
    const std::span<std::uint64_t> mine = words(other.words_.size());
    for (std::size_t i = 0; i < mine.size(); ++i) mine[i] |= other.words_[i];
    return *this;
  }

 private:
  std::vector<std::uint64_t> words_;
};

/// The union of the last few sets of a stream, at three unions a step however many they are.
///
/// The stream is cut into blocks as long as the window, which then covers a suffix of the previous
/// block and a prefix of the present one (van Herk's method).
class SlidingUnion {
 public:
  explicit SlidingUnion(std::size_t length) : block_(length) {}

  void push(const ValueSet& set) {
    block_[next_] = set;
    prefix_ |= set;
    if (++next_ < block_.size()) return;
    while (--next_ > 0) block_[next_ - 1] |= block_[next_];
    prefix_.clear();
  }

  void add_to(ValueSet& set) const {
    set |= prefix_;
    set |= block_[next_];
  }

 private:
  std::vector<ValueSet> block_;  // Sets of this block before next_, suffix unions from there on.
  ValueSet prefix_;
  std::size_t next_ = 0;
};

}  // namespace grundy::take_and_break
