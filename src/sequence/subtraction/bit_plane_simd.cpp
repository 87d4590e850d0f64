// The sieve's loops over planes of bits. One OR tries an amount for as many heaps as a vector has
// bits.

#include "sequence/subtraction/bit_plane.hpp"

#include <algorithm>
#include <cstring>
#include <numeric>
#include <utility>

#define HWY_WANT_AVX3_DL  // For its shuffle of bytes across a whole vector.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sequence/subtraction/bit_plane_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "core/mask_bits-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace grundy::subtraction::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using masks::HWY_NAMESPACE::mask_bits;

using Words = hn::CappedTag<std::uint64_t, 8>;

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

using Sources = std::span<const std::uint8_t* const>;

#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3_DL

struct alignas(64) Skew {
  std::array<std::uint8_t, 64> rotation;
  std::array<std::uint8_t, 64> from_next;
};

constexpr auto skews = [] {
  std::array<Skew, 64> all{};
  for (std::uint8_t skew = 0; skew < 64; ++skew) {
    std::iota(all[skew].rotation.begin(), all[skew].rotation.end(), skew);
    std::fill_n(all[skew].from_next.begin(), skew, 0xFF);
  }
  return all;
}();

// Nearly every load of 64 bytes would span two cache lines, which takes two cycles. It is quicker
// to load whole lines, blend each with the next, and rotate the blend, which Highway 1.0 cannot.
class SourceReader {
 public:
  HWY_INLINE explicit SourceReader(const std::uint8_t* source) {
    const std::size_t skew = reinterpret_cast<std::uintptr_t>(source) % 64;
    lines_ = source - skew;
    rotation_ = _mm512_load_si512(skews[skew].rotation.data());
    from_next_ = _mm512_load_si512(skews[skew].from_next.data());
    line_ = _mm512_load_si512(lines_);
  }

  /// For vectors 0, 1, 2, ... in turn.
  HWY_INLINE hn::Vec<Words> read(std::size_t vector) {
    __m512i next = _mm512_load_si512(lines_ + 64 * (vector + 1));
    asm("" : "+v"(next));  // Or the compiler loads it again for its second use.
    constexpr int second_where_third = 0xD8;
    const __m512i blend = _mm512_ternarylogic_epi64(line_, next, from_next_, second_where_third);
    line_ = next;
    return {_mm512_permutexvar_epi8(rotation_, blend)};
  }

 private:
  const std::uint8_t* lines_;
  __m512i rotation_;
  __m512i from_next_;
  __m512i line_;
};

constexpr std::size_t most_sums = 16;

#else

class SourceReader {
 public:
  explicit SourceReader(const std::uint8_t* source) : source_(source) {}

  HWY_INLINE hn::Vec<Words> read(std::size_t vector) const {
    return load_words(source_ + 8 * hn::Lanes(Words()) * vector);
  }

 private:
  const std::uint8_t* source_;
};

constexpr std::size_t most_sums = 8;

#endif

template <std::size_t... k, class... Vectors>
HWY_INLINE void or_into_registers(Sources sources, std::size_t offset, std::uint64_t* sum,
                                  Vectors... sums) {
  for (std::size_t i = 0; i < sources.size(); i += 2) {
    SourceReader first(sources[i] + offset), second(sources[i + 1] + offset);
    ((sums = hn::Or3(sums, first.read(k), second.read(k))), ...);
  }
  (hn::StoreU(sums, Words(), sum + k * hn::Lanes(Words())), ...);
}

// ORs some vectors of an even number of sources into `sum`, which stays in registers meanwhile.
template <std::size_t... k>
HWY_INLINE void or_sources(Sources sources, std::size_t offset, std::uint64_t* sum,
                           std::index_sequence<k...> /*vectors*/) {
  const Words d;
  or_into_registers<k...>(sources, offset, sum, hn::LoadU(d, sum + k * hn::Lanes(d))...);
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
    std::array<const std::uint8_t*, batch + 1> starts;
    const std::size_t count = std::min(batch, distances.size() - done);
    std::uint64_t byte_before = 0;
    for (std::size_t i = 0; i < count; ++i) {
      starts[i] = reinterpret_cast<const std::uint8_t*>(plane) - (distances[done + i] >> 3);
      byte_before |= starts[i][-1];
    }
    sum[-1] |= byte_before << 56;
    starts[count] = starts[count - 1];
    const Sources sources(starts.data(), count + count % 2);
    std::size_t word = 0;
    for (; word + most_sums * hn::Lanes(d) <= reached.size(); word += most_sums * hn::Lanes(d)) {
      or_sources(sources, 8 * word, sum + word, std::make_index_sequence<most_sums>());
    }
    if (word < reached.size()) {
      or_sources(sources, 8 * word, sum + word, std::make_index_sequence<8>());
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
