// Bit planes: the plane of value u has a bit for each heap that is worth u. The plane of w ^ G(i),
// shifted by i, then shows for a whole stretch of totals whether the part i makes a split worth w.

#include "sequence/take_and_break/bit_planes.hpp"

#include <bit>

#include "sequence/take_and_break/fixed_size_vectors.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sequence/take_and_break/bit_planes_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace grundy::take_and_break::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

std::size_t strike_out(Stretch& heaps, const std::uint64_t* bits, std::int64_t origin,
                       std::span<const std::int32_t> distances) {
  constexpr hn::ScalableTag<std::uint64_t> d;
  constexpr std::size_t lanes = hn::MaxLanes(d);
  constexpr std::size_t vectors = Stretch::length / 64 / lanes;
  constexpr std::size_t steps_between_looks = 16;
  // Shift counts come from memory, as a broadcast from a register would take a busy port.
  static constexpr std::array<std::uint64_t, 16> shifts = {0, 1, 2, 3, 4, 5, 6, 7,
                                                           8, 7, 6, 5, 4, 3, 2, 1};
  const auto* const bytes = reinterpret_cast<const std::uint8_t*>(bits);

  hn::Vec<decltype(d)> left[vectors];  // NOLINT(modernize-avoid-c-arrays)
#pragma GCC unroll 16
  for (std::size_t v = 0; v < vectors; ++v) left[v] = hn::Load(d, &heaps.words[v * lanes]);
  std::size_t used = 0;
  while (used < distances.size()) {
    for (const std::size_t end = std::min(distances.size(), used + steps_between_looks); used < end;
         ++used) {
      const auto bit = static_cast<std::uint64_t>(origin - distances[used]);
      const auto down = hn::Set(d, shifts[bit % 8]);
      const auto up = hn::Set(d, shifts[bit % 8 + 8]);
#pragma GCC unroll 16
      for (std::size_t v = 0; v < vectors; ++v) {
        const std::uint8_t* const from = bytes + bit / 8 + v * lanes * 8;
        const auto low = hn::LoadU(d, reinterpret_cast<const std::uint64_t*>(from));
        const auto high = hn::LoadU(d, reinterpret_cast<const std::uint64_t*>(from + 1));
        left[v] = hn::AndNot(hn::Or(low >> down, high << up), left[v]);
      }
    }
    auto any = left[0];
#pragma GCC unroll 16
    for (std::size_t v = 1; v < vectors; ++v) any = hn::Or(any, left[v]);
    if (hn::AllTrue(d, any == hn::Zero(d))) break;
  }
#pragma GCC unroll 16
  for (std::size_t v = 0; v < vectors; ++v) hn::Store(left[v], d, &heaps.words[v * lanes]);
  return used;
}

void fill_bit_planes(std::span<const std::uint16_t> values, std::uint64_t* planes,
                     std::size_t stride, std::size_t count) {
  constexpr hn::ScalableTag<std::uint16_t> d;
  constexpr std::size_t lanes = hn::MaxLanes(d);
  for (std::size_t value = 0; value < count; ++value) {
    auto* const plane = reinterpret_cast<std::uint8_t*>(planes + value * stride);
    if constexpr (lanes < 8) {
      std::fill_n(plane, values.size() / 8, 0);
    } else {
      const auto wanted = hn::Set(d, value);
#pragma GCC unroll 4
      for (std::size_t i = 0; i < values.size(); i += lanes) {
        hn::StoreMaskBits(d, hn::LoadU(d, &values[i]) == wanted, plane + i / 8);
      }
    }
  }
  if constexpr (lanes < 8) {
    for (std::size_t i = 0; i < values.size(); ++i) {
      if (values[i] < count) planes[values[i] * stride + i / 64] |= 1ULL << i % 64;
    }
  }
}

std::size_t find_split(const std::uint16_t* parts, const std::uint16_t* total, std::size_t first,
                       std::size_t end, std::uint16_t value) {
  constexpr hn::ScalableTag<std::uint16_t> d;
  constexpr std::size_t lanes = hn::MaxLanes(d);
  const auto wanted = hn::Set(d, value);
  for (; first + lanes <= end; first += lanes) {
    const auto others = hn::Reverse(d, hn::LoadU(d, total - first - (lanes - 1)));
    const auto found = hn::Xor(hn::LoadU(d, parts + first), others) == wanted;
    if (!hn::AllFalse(d, found)) return first + hn::FindFirstTrue(d, found);
  }
  while (first < end && (parts[first] ^ *(total - first)) != value) ++first;
  return first;
}

}  // namespace grundy::take_and_break::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace grundy::take_and_break {

HWY_EXPORT(strike_out);
HWY_EXPORT(fill_bit_planes);
HWY_EXPORT(find_split);

std::size_t strike_out(Stretch& heaps, const std::uint64_t* bits, std::int64_t origin,
                       std::span<const std::int32_t> distances) {
  return HWY_DYNAMIC_DISPATCH(strike_out)(heaps, bits, origin, distances);
}

void fill_bit_planes(std::span<const std::uint16_t> values, std::uint64_t* planes,
                     std::size_t stride, std::size_t count) {
  HWY_DYNAMIC_DISPATCH(fill_bit_planes)(values, planes, stride, count);
}

std::size_t find_split(const std::uint16_t* parts, const std::uint16_t* total, std::size_t first,
                       std::size_t end, std::uint16_t value) {
  return HWY_DYNAMIC_DISPATCH(find_split)(parts, total, first, end, value);
}

}  // namespace grundy::take_and_break
#endif
