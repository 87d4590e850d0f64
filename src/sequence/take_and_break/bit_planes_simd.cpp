// Bit planes: the plane of value u has a bit for each heap that is worth u. The plane of w ^ G(i),
// shifted by i, then shows for a whole stretch of totals whether the part i makes a split worth w.

#include "sequence/take_and_break/bit_planes.hpp"

#include <algorithm>
#include <bit>

#include "core/fixed_size_vectors.hpp"
#include "sequence/take_and_break/mask.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sequence/take_and_break/bit_planes_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "core/mask_bits-inl.hpp"
#include "sequence/take_and_break/shifted_loads-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace grundy::take_and_break::HWY_NAMESPACE {
using masks::HWY_NAMESPACE::mask_bits;
using masks::HWY_NAMESPACE::store_mask_bits;

using Words = hn::ScalableTag<std::uint64_t>;
constexpr std::size_t word_lanes = hn::MaxLanes(Words());
constexpr std::size_t stretch_words = Stretch::length / 64;
constexpr std::size_t stretch_vectors = stretch_words / word_lanes;
// As much of a stretch as leaves registers for two sums.
constexpr std::size_t piece_vectors = std::min<std::size_t>(4, stretch_vectors);
constexpr std::size_t piece_words = piece_vectors * word_lanes;

// A shift spills the low bits of each word into the word before it. The spilt bits are summed
// where they stand and moved once at the end, which halves the loads.
HWY_INLINE bool strike_out_piece(std::uint64_t* heaps, const std::uint64_t* bits,
                                 std::int64_t origin, std::span<const std::int32_t> distances) {
  constexpr Words d;
  hn::Vec<Words> kept[piece_vectors];   // NOLINT(modernize-avoid-c-arrays)
  hn::Vec<Words> spilt[piece_vectors];  // NOLINT(modernize-avoid-c-arrays)
  std::uint64_t last_spilt = 0;
#pragma GCC unroll 8
  for (std::size_t v = 0; v < piece_vectors; ++v) kept[v] = spilt[v] = hn::Zero(d);
  for (const std::int32_t distance : distances) {
    const auto bit = static_cast<std::uint64_t>(origin - distance);
    const std::uint64_t* const from = bits + bit / 64;
    const auto down = hn::Set(d, bit % 64);
    const auto up = hn::Xor(down, hn::Set(d, 63));
#pragma GCC unroll 8
    for (std::size_t v = 0; v < piece_vectors; ++v) {
      const auto loaded = hn::LoadU(d, from + v * word_lanes);
      kept[v] = hn::Or(kept[v], loaded >> down);
      spilt[v] = hn::Or(spilt[v], loaded << up);
    }
    last_spilt |= from[piece_words] << (63 - bit % 64);
  }

  std::array<std::uint64_t, piece_words + 1> spills;
  spills.back() = last_spilt;
#pragma GCC unroll 8
  for (std::size_t v = 0; v < piece_vectors; ++v) hn::StoreU(spilt[v], d, &spills[v * word_lanes]);
  auto any = hn::Zero(d);
#pragma GCC unroll 8
  for (std::size_t v = 0; v < piece_vectors; ++v) {
    const auto high = hn::ShiftLeft<1>(hn::LoadU(d, &spills[v * word_lanes + 1]));
    const auto left = hn::AndNot(hn::Or(kept[v], high), hn::LoadU(d, heaps + v * word_lanes));
    hn::StoreU(left, d, heaps + v * word_lanes);
    any = hn::Or(any, left);
  }
  return !hn::AllTrue(d, any == hn::Zero(d));
}

bool strike_out(Stretch& heaps, const std::uint64_t* bits, std::int64_t origin,
                std::span<const std::int32_t> distances) {
  constexpr std::size_t steps_between_looks = 128;
  bool any_left = false;
  for (std::size_t word = 0; word < stretch_words; word += piece_words) {
    bool left = true;
    for (std::size_t i = 0; left && i < distances.size(); i += steps_between_looks) {
      const auto some = distances.subspan(i, std::min(distances.size() - i, steps_between_looks));
      left = strike_out_piece(&heaps.words[word], bits + word, origin, some);
    }
    any_left |= left;
  }
  return any_left;
}

constexpr std::size_t proof_bytes = ProofStretch::length / 8;

// Each group is summed before it is shifted, and spills as above.
std::uint64_t left_by(const GroupedOffsets& places, const std::uint64_t* planes,
                      const ProofStretch& heaps, ProofStretch& left) {
  constexpr std::size_t count = std::min<std::size_t>(8, proof_bytes / vector_bytes);
  for (std::size_t start = 0; start < proof_bytes; start += count * vector_bytes) {
    const std::uint8_t* const bytes = reinterpret_cast<const std::uint8_t*>(planes) + start;
    LoadSum<count> kept;
    LoadSum<count> spilt;
    const std::int32_t* offset = places.offsets.data();
    for (const auto [shift, size] : places.groups) {
      LoadSum<count> sum;
      for (const auto* const end = offset + size; offset != end; ++offset) sum.add(bytes + *offset);
#pragma GCC unroll 8
      for (std::size_t v = 0; v < count; ++v) {
        kept.vectors[v] = hn::Or(kept.vectors[v], hn::ShiftRightSame(sum.vectors[v], shift));
        spilt.vectors[v] = hn::Or(spilt.vectors[v], hn::ShiftLeftSame(sum.vectors[v], 31 - shift));
      }
      spilt.after |= sum.after << (31 - shift);
    }
#pragma GCC unroll 8
    for (std::size_t v = 0; v < count; ++v) {
      const std::size_t byte = start + v * vector_bytes;
      const auto reached = hn::Or(kept.vectors[v], hn::ShiftLeft<1>(spilt.from_next_lane(v)));
      const auto open = load_bytes(reinterpret_cast<const std::uint8_t*>(&heaps) + byte);
      store_bytes(hn::AndNot(reached, open), reinterpret_cast<std::uint8_t*>(&left) + byte);
    }
  }
  std::uint64_t words = 0;
  for (std::size_t i = 0; i < left.words.size(); i += word_lanes) {
    words |= mask_bits(Words(), hn::Load(Words(), &left.words[i]) != hn::Zero(Words())) << i;
  }
  return words;
}

// Sets bit i of `heaps` just when values[i] has any of `bits`.
HWY_INLINE void slice(std::uint16_t bits, const std::uint16_t* values, ProofStretch& heaps) {
  constexpr hn::ScalableTag<std::uint16_t> d;
  if constexpr (hn::MaxLanes(d) < 8) {
    heaps = {};
    for (std::size_t i = 0; i < ProofStretch::length; ++i) {
      heaps.words[i / 64] |= std::uint64_t{(values[i] & bits) != 0} << i % 64;
    }
  } else {
    auto* const bytes = reinterpret_cast<std::uint8_t*>(heaps.words.data());
#pragma GCC unroll 4
    for (std::size_t i = 0; i < ProofStretch::length; i += hn::Lanes(d)) {
      const auto has = hn::And(hn::LoadU(d, values + i), hn::Set(d, bits)) != hn::Zero(d);
      store_mask_bits(d, has, bytes + i / 8);
    }
  }
}

ProofStretch heaps_with_bit(std::uint16_t bit, const std::uint16_t* values) {
  ProofStretch heaps;
  slice(bit, values, heaps);
  return heaps;
}

// Plane 0 starts with all the heaps, and each bit of the ranks splits every plane in two.
void fill_bit_planes(const std::uint16_t* ranks, std::uint64_t* planes, std::size_t stride,
                     std::size_t count) {
  constexpr Words d;
  ProofStretch heaps;
  slice(-std::bit_ceil(count), ranks, heaps);
  for (std::size_t i = 0; i < heaps.words.size(); ++i) planes[i] = ~heaps.words[i];
  for (std::size_t bit = 1; bit < count; bit *= 2) {
    slice(bit, ranks, heaps);
    for (std::size_t rank = 0; rank < bit; ++rank) {
      std::uint64_t* const plane = planes + rank * stride;
#pragma GCC unroll 4
      for (std::size_t i = 0; i < heaps.words.size(); i += word_lanes) {
        const auto both = hn::Load(d, plane + i);
        const auto with_bit = hn::Load(d, &heaps.words[i]);
        hn::Store(hn::AndNot(with_bit, both), d, plane + i);
        if (rank + bit < count) hn::Store(hn::And(with_bit, both), d, plane + bit * stride + i);
      }
    }
  }
}

void common_values(const Mask& mask, std::uint64_t first, std::span<const std::uint16_t> ranks,
                   std::uint16_t* values) {
  constexpr hn::ScalableTag<std::uint16_t> d;
  // Of rank 0 for each heap, and so just the pivot or nothing.
  std::array<std::uint16_t, 64> zeros{};
  for (std::size_t i = 0; i < zeros.size(); ++i) zeros[i] = mask.common_value(0, first + i);
  const auto pivot = hn::Set(d, mask.pivot());
  const auto from_pivot = hn::Set(d, -mask.pivot());
  const auto bits = hn::Set(d, mask.bits);
  for (std::size_t i = 0; i < ranks.size(); i += hn::Lanes(d)) {
    const auto rank = hn::LoadU(d, &ranks[i]);
    const auto value = hn::Add(rank, hn::And(rank, from_pivot));
    auto parity = hn::And(value, bits);
    parity = hn::Xor(parity, hn::ShiftRight<8>(parity));
    parity = hn::Xor(parity, hn::ShiftRight<4>(parity));
    parity = hn::Xor(parity, hn::ShiftRight<2>(parity));
    parity = hn::And(hn::Xor(parity, hn::ShiftRight<1>(parity)), hn::Set(d, 1));
    const auto flip = hn::Xor(hn::Mul(parity, pivot), hn::LoadU(d, &zeros[i % 2]));
    hn::StoreU(hn::Or(value, flip), d, values + i);
  }
}

template <class Value>
std::size_t find_split(const Value* smaller, const Value* larger, std::size_t count,
                       std::uint32_t value) {
  std::size_t i = 0;
  constexpr hn::ScalableTag<std::uint16_t> d;
  constexpr std::size_t lanes = hn::MaxLanes(d);
  const auto load = [d](const Value* from) HWY_ATTR {
    if constexpr (sizeof(Value) == 2) {
      return hn::LoadU(d, from);
    } else {
      return hn::PromoteTo(d, hn::LoadU(hn::Rebind<Value, decltype(d)>(), from));
    }
  };
  for (; i + lanes <= count; i += lanes) {
    const auto sums = hn::Xor(load(smaller + i), hn::Reverse(d, load(larger - i - (lanes - 1))));
    const auto found = sums == hn::Set(d, value);
    if (!hn::AllFalse(d, found)) return i + hn::FindFirstTrue(d, found);
  }
  while (i < count && static_cast<std::uint32_t>(smaller[i] ^ *(larger - i)) != value) ++i;
  return i;
}

std::size_t find_split_of_bytes(const std::uint8_t* smaller, const std::uint8_t* larger,
                                std::size_t count, std::uint32_t value) {
  return find_split(smaller, larger, count, value);
}

std::size_t find_split_of_pairs(const std::uint16_t* smaller, const std::uint16_t* larger,
                                std::size_t count, std::uint32_t value) {
  return find_split(smaller, larger, count, value);
}

}  // namespace grundy::take_and_break::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace grundy::take_and_break {

HWY_EXPORT(strike_out);
HWY_EXPORT(left_by);
HWY_EXPORT(heaps_with_bit);
HWY_EXPORT(fill_bit_planes);
HWY_EXPORT(common_values);
HWY_EXPORT(find_split_of_bytes);
HWY_EXPORT(find_split_of_pairs);

bool strike_out(Stretch& heaps, const std::uint64_t* bits, std::int64_t origin,
                std::span<const std::int32_t> distances) {
  return HWY_DYNAMIC_DISPATCH(strike_out)(heaps, bits, origin, distances);
}

std::uint64_t left_by(const GroupedOffsets& places, const std::uint64_t* planes,
                      const ProofStretch& heaps, ProofStretch& left) {
  return HWY_DYNAMIC_DISPATCH(left_by)(places, planes, heaps, left);
}

ProofStretch heaps_with_bit(std::uint16_t bit, const std::uint16_t* values) {
  return HWY_DYNAMIC_DISPATCH(heaps_with_bit)(bit, values);
}

void fill_bit_planes(const std::uint16_t* ranks, std::uint64_t* planes, std::size_t stride,
                     std::size_t count) {
  HWY_DYNAMIC_DISPATCH(fill_bit_planes)(ranks, planes, stride, count);
}

void common_values(const Mask& mask, std::uint64_t first, std::span<const std::uint16_t> ranks,
                   std::uint16_t* values) {
  HWY_DYNAMIC_DISPATCH(common_values)(mask, first, ranks, values);
}

std::size_t find_split(const std::uint8_t* smaller, const std::uint8_t* larger, std::size_t count,
                       std::uint32_t value) {
  return HWY_DYNAMIC_DISPATCH(find_split_of_bytes)(smaller, larger, count, value);
}

std::size_t find_split(const std::uint16_t* smaller, const std::uint16_t* larger, std::size_t count,
                       std::uint32_t value) {
  return HWY_DYNAMIC_DISPATCH(find_split_of_pairs)(smaller, larger, count, value);
}

}  // namespace grundy::take_and_break
#endif
