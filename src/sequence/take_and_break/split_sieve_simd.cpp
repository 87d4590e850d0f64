// Looking up a vector of values in a set, by shuffles of the set's bytes. Each kind of target has
// its own sift_vectors(), for sets of up to `widest_set` bits.

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

#include "core/fixed_size_vectors.hpp"
#include "core/words.hpp"
#include "sequence/take_and_break/split_sieve.hpp"

#define HWY_WANT_AVX3_DL  // For its wide shuffles.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sequence/take_and_break/split_sieve_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "core/mask_bits-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace grundy::take_and_break::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;
using masks::HWY_NAMESPACE::mask_bits;
using masks::HWY_NAMESPACE::store_mask_bits;

HWY_INLINE unsigned value_of(const Splits& splits, std::size_t i) {
  const std::size_t k = splits.parts.offset(i);
  return join(splits.a.indices[k] ^ splits.b.indices[k], splits.a.rests[k] ^ splits.b.rests[k]);
}

// Vectors find the values, which leaves one load and one store for each.
template <class Value>
void mark_splits_of(const Value* values, std::uint64_t total, std::uint64_t first,
                    std::uint64_t end, std::uint8_t* marks) {
  if constexpr (sizeof(Value) == 2) {
    constexpr hn::ScalableTag<Value> d;
    constexpr std::size_t lanes = hn::MaxLanes(d);
    alignas(64) std::array<Value, Parts::run> sums;
    for (; first + sums.size() <= end; first += sums.size()) {
      for (std::size_t i = 0; i < sums.size(); i += lanes) {
        const auto others =
            hn::Reverse(d, hn::LoadU(d, values + (total - first - i - (lanes - 1))));
        hn::Store(hn::Xor(hn::LoadU(d, values + first + i), others), d, &sums[i]);
      }
#pragma GCC unroll 16
      for (const Value sum : sums) marks[sum] = 1;
    }
  }
#pragma GCC unroll 4
  for (; first < end; ++first) marks[values[first] ^ values[total - first]] = 1;
}

void mark_splits(const ValueTable& values, std::uint64_t total, std::uint64_t first,
                 std::uint64_t end, std::uint8_t* marks) {
  values.visit([=](auto table) { mark_splits_of(table.data(), total, first, end, marks); });
}

void move_marks(std::uint8_t* marks, std::span<std::uint64_t> set) {
  constexpr hn::ScalableTag<std::uint8_t> d;
  for (std::uint64_t& word : set) {
    std::uint64_t marked = 0;
#pragma GCC unroll 4
    for (std::size_t i = 0; i < 64; i += hn::MaxLanes(d), marks += hn::MaxLanes(d)) {
      marked |= mask_bits(d, hn::LoadU(d, marks) != hn::Zero(d)) << i;
      hn::StoreU(hn::Zero(d), d, marks);
    }
    word |= marked;
  }
}

#if HWY_TARGET == HWY_SCALAR || HWY_ARCH_WASM

// WebAssembly's shuffle checks its indices, which makes it slower than marking every split.
constexpr std::size_t widest_set = 0;
constexpr double nanoseconds_by_vectors(double /*bound*/) { return 0; }

template <std::size_t Bound>
void sift_vectors(const Splits& splits, std::span<std::uint64_t> set) = delete;

#elif HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3_DL

// One shuffle looks up 128 bytes of the set, and another packs the values that are new. Highway 1.0
// wraps neither.

constexpr std::size_t widest_set = SplitSieve::largest_bound;
constexpr double nanoseconds_by_vectors(double bound) { return (bound + 6000) / 110000; }

// The byte that holds each value, among the `Size` bytes at `set`.
template <std::size_t Size>
HWY_INLINE __m512i look_up(const std::uint8_t* set, __m512i byte, __m512i rest) {
  if constexpr (Size <= 64) {
    return _mm512_permutexvar_epi8(byte, _mm512_load_si512(set));
  } else if constexpr (Size == 128) {
    return _mm512_permutex2var_epi8(_mm512_load_si512(set), byte, _mm512_load_si512(set + 64));
  } else {
    constexpr std::size_t half = Size / 2;
    const __mmask64 is_in_upper_half =
        half < 256 ? _mm512_movepi8_mask(byte)
                   : _mm512_test_epi8_mask(rest, _mm512_set1_epi8(rest_of(8 * half)));
    return _mm512_mask_blend_epi8(is_in_upper_half, look_up<half>(set, byte, rest),
                                  look_up<half>(set + half, byte, rest));
  }
}

template <std::size_t Bound>
void sift_vectors(const Splits& splits, std::span<std::uint64_t> set) {
  const auto [a, b, parts] = splits;
  const std::size_t count = parts.count;
  alignas(64) std::array<std::uint8_t, std::max<std::size_t>(64, Bound / 8)> table{};
  std::memcpy(table.data(), set.data(), Bound / 8);
  const __m512i bit_of = _mm512_set1_epi64(static_cast<std::int64_t>(0x8040201008040201));

  std::array<std::uint8_t, longest_sift> new_bytes;
  std::array<std::uint8_t, longest_sift> new_rests;
  std::size_t found = 0;
  for (std::size_t i = 0; i < count; i += 64) {
    const std::size_t k = parts.offset(i);
    const __m512i byte = _mm512_loadu_si512(a.indices + k) ^ _mm512_loadu_si512(b.indices + k);
    const __m512i rest = _mm512_loadu_si512(a.rests + k) ^ _mm512_loadu_si512(b.rests + k);
    __mmask64 is_new = _mm512_testn_epi8_mask(look_up<Bound / 8>(table.data(), byte, rest),
                                              _mm512_shuffle_epi8(bit_of, rest));
    if (count - i < 64) is_new &= (1ULL << (count - i)) - 1;
    // Even if there are none: a branch would be hard to predict. A quarter of a vector is nearly
    // always enough, and seldom crosses a cache line.
    const auto store = [&, is_long = std::popcount(is_new) > 16](__m512i all,
                                                                 std::uint8_t* to) HWY_ATTR {
      const __m512i packed = _mm512_mask_compress_epi8(all, is_new, all);
      is_long ? _mm512_storeu_si512(to, packed)
              : _mm_storeu_si128(reinterpret_cast<__m128i*>(to), _mm512_castsi512_si128(packed));
    };
    store(byte, &new_bytes[found]);
    store(rest, &new_rests[found]);
    found += std::popcount(is_new);
  }
  alignas(64) std::array<std::uint16_t, 64> places;
  alignas(64) std::array<std::uint8_t, 64> bits;
  auto* const set_bytes = reinterpret_cast<std::uint8_t*>(set.data());
  for (std::size_t first = 0; first < found; first += 64) {
    _mm512_store_si512(bits.data(),
                       _mm512_shuffle_epi8(bit_of, _mm512_loadu_si512(&new_rests[first])));
    for (std::size_t i = 0; i < 64; ++i)
      places[i] = new_rests[first + i] / 8 * 256 + new_bytes[first + i];
#pragma GCC unroll 4
    for (std::size_t i = 0; i < std::min<std::size_t>(64, found - first); ++i)
      set_bytes[places[i]] |= bits[i];
  }
}

#else

// A byte shuffle looks up 16 bytes of the set, and gives 0 where its index is negative. So shuffle
// k, with the index less 16 k, acts on the values from table k up. Each table is stored as its
// difference from the one before, and the sum of the shuffles leaves just the right one.

constexpr std::size_t widest_set = 2048;
constexpr double nanoseconds_by_vectors(double bound) { return (bound + 600) / 15000; }

using Bytes = hn::ScalableTag<std::int8_t>;

HWY_INLINE hn::Vec<Bytes> load(const std::uint8_t* bytes) {
  return hn::LoadU(Bytes(), reinterpret_cast<const std::int8_t*>(bytes));
}

HWY_INLINE hn::Vec<Bytes> look_up(hn::Vec<Bytes> table, hn::Vec<Bytes> index) {
  // Only x86's own shuffle ignores the bits between the sign and the low four.
  if (!HWY_ARCH_X86 || HWY_TARGET == HWY_EMU128)
    index = hn::And(index, hn::Set(Bytes(), -128 + 15));
  return hn::TableLookupBytesOr0(table, index);
}

// Sets bit i of `is_new` just when the value of split i is not in `set`.
template <std::size_t Tables>
void find_new(const Splits& splits, const std::uint8_t* set, std::uint8_t* is_new) {
  const auto [a, b, parts] = splits;
  const std::size_t count = parts.count;
  constexpr Bytes d;
  alignas(16) static constexpr std::array<std::int8_t, 16> powers = {1, 2, 4, 8, 16, 32, 64, -128};
  const auto bit_of = hn::LoadDup128(d, powers.data());
  hn::Vec<Bytes> tables[Tables];  // NOLINT(modernize-avoid-c-arrays)
  auto previous = hn::Zero(d);
#pragma GCC unroll 16
  for (std::size_t k = 0; k < Tables; ++k) {
    const auto missing =
        hn::Not(hn::LoadDup128(d, reinterpret_cast<const std::int8_t*>(set) + 16 * k));
    tables[k] = k % 8 == 0 ? missing : hn::Xor(missing, previous);
    previous = missing;
  }

  for (std::size_t i = 0; i < count; i += hn::Lanes(d)) {
    const std::size_t at = parts.offset(i);
    const auto byte = hn::Xor(load(a.indices + at), load(b.indices + at));
    auto index = byte;
    auto missing = hn::Zero(d);
#pragma GCC unroll 16
    for (std::size_t k = 0; k < Tables; ++k) {
      // An index has seven bits, so the upper tables make a second chain.
      if (k == 8) index = hn::Xor(byte, hn::Set(d, -128));
      missing = hn::Xor(missing, look_up(tables[k], index));
      index = hn::SaturatedSub(index, hn::Set(d, 16));
    }
    const auto bit = hn::TableLookupBytes(bit_of, hn::Xor(load(a.rests + at), load(b.rests + at)));
    store_mask_bits(d, hn::TestBit(missing, bit), is_new + i / 8);
  }
}

template <std::size_t Bound>
void sift_vectors(const Splits& splits, std::span<std::uint64_t> set) {
  const std::size_t count = splits.parts.count;
  std::array<std::uint64_t, longest_sift / 64 + 1> is_new;
  is_new[count / 64] = 0;
  find_new<Bound / 128>(splits, reinterpret_cast<const std::uint8_t*>(set.data()),
                        reinterpret_cast<std::uint8_t*>(is_new.data()));
  is_new[count / 64] &= (1ULL << count % 64) - 1;

  // One bit from each word in turn, as a loop over the bits of one word would be hard to predict.
  std::array<std::uint32_t, longest_sift / 64> starts;
  std::size_t word_count = 0;
  for (std::size_t word = 0; 64 * word < count; ++word) {
    const std::uint64_t bits = is_new[word];
    is_new[word_count] = bits;
    starts[word_count] = 64 * word;
    word_count += bits != 0 ? 1 : 0;
  }
  if (word_count == 0) return;
  constexpr hn::ScalableTag<std::uint8_t> d;
  alignas(64) std::array<std::uint8_t, Bound> marks;
  for (std::size_t i = 0; i < Bound; i += hn::Lanes(d)) hn::Store(hn::Zero(d), d, &marks[i]);
  while (word_count > 0) {
    std::size_t kept = 0;
    for (std::size_t i = 0; i < word_count; ++i) {
      const std::uint64_t bits = is_new[i];
      const std::size_t start = starts[i];
      marks[value_of(splits, start + std::countr_zero(bits))] = 1;
      is_new[kept] = bits & (bits - 1);
      starts[kept] = start;
      kept += (bits & (bits - 1)) != 0 ? 1 : 0;
    }
    word_count = kept;
  }
  move_marks(marks.data(), set);
}

#endif

template <std::size_t Bound = 128>
HWY_INLINE void sift_by_size(const Splits& splits, std::span<std::uint64_t> set) {
  if constexpr (Bound > widest_set) {
    for (std::size_t i = 0; i < splits.parts.count; ++i) set_bit(set.data(), value_of(splits, i));
  } else if (64 * set.size() == Bound) {
    sift_vectors<Bound>(splits, set);
  } else {
    sift_by_size<2 * Bound>(splits, set);
  }
}

void sift(const Splits& splits, std::span<std::uint64_t> set) { sift_by_size(splits, set); }

double nanoseconds_to_sift(std::size_t bound) {
  return bound <= widest_set ? nanoseconds_by_vectors(static_cast<double>(bound)) : 1;
}

}  // namespace grundy::take_and_break::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace grundy::take_and_break {

HWY_EXPORT(mark_splits);
HWY_EXPORT(move_marks);
HWY_EXPORT(sift);
HWY_EXPORT(nanoseconds_to_sift);

void mark_splits(const ValueTable& values, std::uint64_t total, std::uint64_t first,
                 std::uint64_t end, std::uint8_t* marks) {
  HWY_DYNAMIC_DISPATCH(mark_splits)(values, total, first, end, marks);
}

void move_marks(std::uint8_t* marks, std::span<std::uint64_t> set) {
  HWY_DYNAMIC_DISPATCH(move_marks)(marks, set);
}

void sift(const Splits& splits, std::span<std::uint64_t> set) {
  HWY_DYNAMIC_DISPATCH(sift)(splits, set);
}

double nanoseconds_to_sift(std::size_t bound) {
  return HWY_DYNAMIC_DISPATCH(nanoseconds_to_sift)(bound);
}

}  // namespace grundy::take_and_break
#endif
