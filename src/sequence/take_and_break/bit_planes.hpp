#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>

namespace grundy::take_and_break {

/// One bit for each of a stretch of consecutive heaps.
struct alignas(64) Stretch {
  static constexpr std::size_t length = 1024;

  bool is_empty() const {
    return std::ranges::all_of(words, [](std::uint64_t word) { return word == 0; });
  }

  std::array<std::uint64_t, length / 64> words;
};

/// For each distance in turn, until `heaps` is empty, clears bit i of `heaps` wherever bit
/// origin - distance + i of `bits` is set. Reads up to a byte beyond those bits. Returns the
/// number of distances used.
std::size_t strike_out(Stretch& heaps, const std::uint64_t* bits, std::int64_t origin,
                       std::span<const std::int32_t> distances);

/// Sets bit i of plane v just when values[i] is v, for each v below `count`. The planes lie
/// `stride` words apart, and the values are a multiple of 64 in number.
void fill_bit_planes(std::span<const std::uint16_t> values, std::uint64_t* planes,
                     std::size_t stride, std::size_t count);

/// The least i in first..end - 1 with parts[i] ^ total[-i] == value, or else `end`.
std::size_t find_split(const std::uint16_t* parts, const std::uint16_t* total, std::size_t first,
                       std::size_t end, std::uint16_t value);

}  // namespace grundy::take_and_break
