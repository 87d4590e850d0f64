// The sieve's loops over planes of bits. One OR tries an amount for as many heaps as a vector has
// bits.

#include "sequence/subtraction/bit_plane.hpp"

#include <algorithm>
#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sequence/subtraction/bit_plane_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace grundy::subtraction::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Words = hn::CappedTag<std::uint64_t, 8>;

template <class Tag>
HWY_INLINE std::uint64_t mask_bits(Tag d, hn::Mask<Tag> mask) {
  std::uint64_t bits = 0;
  hn::StoreMaskBits(d, mask, reinterpret_cast<std::uint8_t*>(&bits));
  return bits;
}

template <class Value>
void mark_any(std::span<const Value> values, std::uint32_t value, std::uint64_t* plane) {
  const hn::CappedTag<Value, 64> d;
  const auto wanted = hn::Set(d, static_cast<Value>(value));
  for (std::size_t heap = 0; heap < values.size(); heap += 64) {
    std::uint64_t word = 0;
    for (std::size_t i = 0; i < 64; i += hn::Lanes(d)) {
      word |= mask_bits(d, hn::Eq(hn::LoadU(d, &values[heap + i]), wanted)) << i;
    }
    *plane++ = word;
  }
}

void mark_bytes(std::span<const std::uint8_t> values, std::uint32_t value, std::uint64_t* plane) {
  mark_any(values, value, plane);
}

void mark_pairs(std::span<const std::uint16_t> values, std::uint32_t value, std::uint64_t* plane) {
  mark_any(values, value, plane);
}

HWY_INLINE hn::Vec<Words> load_words(const std::uint8_t* bytes) {
#if HWY_TARGET == HWY_SCALAR
  std::uint64_t word = 0;
  std::memcpy(&word, bytes, sizeof(word));
  return hn::Set(Words(), word);
#else
  return hn::BitCast(Words(), hn::LoadU(hn::Repartition<std::uint8_t, Words>(), bytes));
#endif
}

// ORs some vectors of each source into `sum`, which stays in registers meanwhile.
template <std::size_t... k>
HWY_INLINE void or_sources(std::span<const std::uint8_t* const> sources, std::size_t offset,
                           std::uint64_t* sum, std::index_sequence<k...> /*vectors*/) {
  const Words d;
  const std::size_t lanes = hn::Lanes(d);
  const auto add_to = [&](auto... sums) HWY_ATTR {
    for (const std::uint8_t* source : sources) {
      ((sums = hn::Or(sums, load_words(source + offset + 8 * k * lanes))), ...);
    }
    (hn::StoreU(sums, d, sum + k * lanes), ...);
  };
  add_to(hn::LoadU(d, sum + k * lanes)...);
}

// The whole bytes of each distance go into the address of a load. The bits left over are the same
// for all distances, so one shift of the sum serves them all.
void pull(const std::uint64_t* plane, std::span<const std::int64_t> distances,
          std::span<std::uint64_t> reached, std::uint64_t* scratch) {
  // Neighbouring distances read much the same bytes. So few at a time find them in the first cache.
  constexpr std::size_t batch = 24;
  const Words d;
  std::uint64_t* const sum = scratch + 8;  // A line on, for the word before the first.
  std::fill_n(sum - 1, reached.size() + 1, 0);
  for (std::size_t done = 0; done < distances.size(); done += batch) {
    std::array<const std::uint8_t*, batch> sources;
    const std::size_t count = std::min(batch, distances.size() - done);
    std::uint64_t byte_before = 0;
    for (std::size_t i = 0; i < count; ++i) {
      sources[i] = reinterpret_cast<const std::uint8_t*>(plane) - distances[done + i] / 8;
      byte_before |= sources[i][-1];
    }
    sum[-1] |= byte_before << 56;
    for (std::size_t word = 0; word < reached.size(); word += 8 * hn::Lanes(d)) {
      or_sources({sources.data(), count}, 8 * word, sum + word, std::make_index_sequence<8>());
    }
  }
  const auto shift = static_cast<int>(distances.front() % 8);
  for (std::size_t word = 0; word < reached.size(); word += hn::Lanes(d)) {
    const auto carried =
        hn::ShiftRightSame(hn::ShiftRight<56>(hn::LoadU(d, sum + word - 1)), 8 - shift);
    const auto shifted = hn::Or(hn::ShiftLeftSame(hn::LoadU(d, sum + word), shift), carried);
    hn::StoreU(hn::Or(hn::LoadU(d, &reached[word]), shifted), d, &reached[word]);
  }
}

// Bit i says whether word i of the tile has a heap that is open and not reached.
HWY_INLINE std::uint64_t words_with_candidates(const std::uint64_t* open,
                                               const std::uint64_t* reached) {
  const Words d;
  std::uint64_t words = 0;
  for (std::size_t word = 0; word < tile_words; word += hn::Lanes(d)) {
    const auto free = hn::AndNot(hn::LoadU(d, reached + word), hn::LoadU(d, open + word));
    words |= mask_bits(d, hn::Ne(free, hn::Zero(d))) << word;
  }
  return words;
}

std::uint64_t pick_members(const Stencil& stencil, const std::uint64_t* open,
                           std::uint64_t* reached, std::uint64_t* members) {
  const Words d;
  const std::uint64_t blocked_in_word = stencil.first_word() | 1;
  std::uint64_t member_words = 0;
  for (std::uint64_t words = words_with_candidates(open, reached); words != 0; words &= words - 1) {
    const std::size_t word = std::countr_zero(words);
    std::uint64_t* const line = reached + word / 8 * 8;
    std::uint64_t picked = 0;
    for (std::uint64_t free = open[word] & ~reached[word]; free != 0;) {
      const int bit = std::countr_zero(free);
      picked |= std::uint64_t{1} << bit;
      free &= ~(blocked_in_word << bit);
      const std::span<const std::uint8_t> bytes = stencil.at(word % 8 * 64 + bit);
      for (std::size_t i = 0; i < bytes.size() / 8; i += hn::Lanes(d)) {
        hn::StoreU(hn::Or(hn::LoadU(d, line + i), load_words(&bytes[8 * i])), d, line + i);
      }
    }
    members[word] = picked;
    member_words |= std::uint64_t{picked != 0} << word;
  }
  return member_words;
}

}  // namespace grundy::subtraction::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace grundy::subtraction {

HWY_EXPORT(mark_bytes);
HWY_EXPORT(mark_pairs);
HWY_EXPORT(pull);
HWY_EXPORT(pick_members);

void mark_value(std::span<const std::uint8_t> values, std::uint32_t value, std::uint64_t* plane) {
  HWY_DYNAMIC_DISPATCH(mark_bytes)(values, value, plane);
}

void mark_value(std::span<const std::uint16_t> values, std::uint32_t value, std::uint64_t* plane) {
  HWY_DYNAMIC_DISPATCH(mark_pairs)(values, value, plane);
}

void pull(const std::uint64_t* plane, std::span<const std::int64_t> distances,
          std::span<std::uint64_t> reached, std::uint64_t* scratch) {
  HWY_DYNAMIC_DISPATCH(pull)(plane, distances, reached, scratch);
}

std::uint64_t pick_members(const Stencil& stencil, const std::uint64_t* open,
                           std::uint64_t* reached, std::uint64_t* members) {
  return HWY_DYNAMIC_DISPATCH(pick_members)(stencil, open, reached, members);
}

Stencil::Stencil(std::span<const std::uint64_t> amounts) {
  constexpr std::uint64_t line_bits = 8 * line_bytes;
  for (const std::uint64_t amount : amounts) {
    if (amount >= tile_heaps) break;
    if (amount < 64) first_word_ |= std::uint64_t{1} << amount;
    size_ = ((amount + line_bits - 1) / line_bits + 1) * line_bytes;
    for (std::size_t shift = 0; shift < 8; ++shift) {
      shifted_[shift][line_bytes + (amount + shift) / 8] |= 1U << (amount + shift) % 8;
    }
  }
}

}  // namespace grundy::subtraction
#endif
