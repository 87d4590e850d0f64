#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace grundy::take_and_break {

/// One bit for each of a stretch of consecutive heaps.
struct alignas(64) Stretch {
  static constexpr std::size_t length = 1024;

  bool is_empty() const {
    std::uint64_t any = 0;
    for (const std::uint64_t word : words) any |= word;
    return any == 0;
  }

  std::array<std::uint64_t, length / 64> words;
};

/// For each distance, clears bit i of `heaps` wherever bit origin - distance + i of `bits` is set.
/// Reads a word beyond those bits. Returns false if it has struck out the last heap.
bool strike_out(Stretch& heaps, const std::uint64_t* bits, std::int64_t origin,
                std::span<const std::int32_t> distances);

/// Distances in bits, sorted so that all of one group need the same shift within a byte. Offset k
/// of group g stands for the distance -(8 k + g).
using GroupedOffsets = std::array<std::vector<std::int32_t>, 8>;

/// Like strike_out() from origin 0, at a fraction of the cost, but it may spare the last few heaps.
void strike_out_roughly(Stretch& heaps, const std::uint64_t* bits, const GroupedOffsets& offsets);

/// Sets bit i of plane v just when values[i] is v, for each v below `count`. The planes lie
/// `stride` words apart, and the values are a multiple of 64 in number.
void fill_bit_planes(std::span<const std::uint16_t> values, std::uint64_t* planes,
                     std::size_t stride, std::size_t count);

/// The least i in first..end - 1 with parts[i] ^ total[-i] == value, or else `end`.
std::size_t find_split(const std::uint16_t* parts, const std::uint16_t* total, std::size_t first,
                       std::size_t end, std::uint16_t value);

}  // namespace grundy::take_and_break
