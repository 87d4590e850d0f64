#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "grundy/natural.hpp"

namespace grundy {

/// A number in base 2^64, lowest digit first.
using Words = std::vector<std::uint64_t>;

/// The lowest `count` digits of the number.
Words to_words(const Natural& number, std::size_t count);

Natural from_words(std::span<const std::uint64_t> words);

inline std::size_t words_for_bits(std::uint64_t bits) { return (bits + 63) / 64; }

/// All its digits.
inline Words to_words(const Natural& number) {
  return to_words(number, words_for_bits(number.bit_width()));
}

inline bool has_bit(std::span<const std::uint64_t> words, std::uint64_t bit) {
  return (words[bit / 64] >> bit % 64 & 1) != 0;
}

inline void set_bit(std::uint64_t* words, std::size_t bit) { words[bit / 64] |= 1ULL << bit % 64; }

}  // namespace grundy
