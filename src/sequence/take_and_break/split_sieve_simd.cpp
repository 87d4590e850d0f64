// Looking up a vector of values in a set of up to 2048.
//
// A byte shuffle looks up 16 bytes of the set, and gives 0 where its index is negative. So shuffle
// k, with the index less 16 k, acts on the values from table k up. Each table is stored as its
// difference from the one before, and the sum of the shuffles leaves just the right one.

#include <array>
#include <bit>

#include "sequence/take_and_break/fixed_size_vectors.hpp"
#include "sequence/take_and_break/split_sieve.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sequence/take_and_break/split_sieve_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace grundy::take_and_break::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

HWY_INLINE unsigned nim_sum(CutValues a, CutValues b, std::size_t i) {
  return 8 * (a.bytes[i] ^ b.bytes[i]) + (a.bits[i] ^ b.bits[i]);
}

#if HWY_TARGET == HWY_SCALAR

void sift(CutValues a, CutValues b, std::size_t count, std::span<std::uint64_t> set) {
  for (std::size_t i = 0; i < count; ++i) {
    const unsigned value = nim_sum(a, b, i);
    set[value / 64] |= 1ULL << value % 64;
  }
}

#else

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

// Sets bit i of `is_new` just when a[i] ^ b[i] is not in `set`.
template <std::size_t Tables>
void find_new(CutValues a, CutValues b, std::size_t count, const std::uint8_t* set,
              std::uint8_t* is_new) {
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
    const auto byte = hn::Xor(load(a.bytes + i), load(b.bytes + i));
    auto index = byte;
    auto missing = hn::Zero(d);
#pragma GCC unroll 16
    for (std::size_t k = 0; k < Tables; ++k) {
      // An index has seven bits, so the upper tables make a second chain.
      if (k == 8) index = hn::Xor(byte, hn::Set(d, -128));
      missing = hn::Xor(missing, look_up(tables[k], index));
      index = hn::SaturatedSub(index, hn::Set(d, 16));
    }
    const auto bit = hn::TableLookupBytes(bit_of, hn::Xor(load(a.bits + i), load(b.bits + i)));
    hn::StoreMaskBits(d, hn::TestBit(missing, bit), is_new + i / 8);
  }
}

void sift(CutValues a, CutValues b, std::size_t count, std::span<std::uint64_t> set) {
  constexpr std::array by_size = {find_new<1>, find_new<2>, find_new<4>, find_new<8>, find_new<16>};
  auto* const set_bytes = reinterpret_cast<std::uint8_t*>(set.data());
  std::array<std::uint64_t, longest_sift / 64 + 1> is_new;
  is_new[count / 64] = 0;
  by_size[std::countr_zero(set.size()) - 1](a, b, count, set_bytes,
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
  constexpr Bytes d;
  alignas(64) std::array<std::int8_t, SplitSieve::largest_bound> marks;
  const std::size_t bound = 64 * set.size();
  for (std::size_t i = 0; i < bound; i += hn::Lanes(d)) hn::Store(hn::Zero(d), d, &marks[i]);
  while (word_count > 0) {
    std::size_t kept = 0;
    for (std::size_t i = 0; i < word_count; ++i) {
      const std::uint64_t bits = is_new[i];
      const std::size_t start = starts[i];
      marks[nim_sum(a, b, start + std::countr_zero(bits))] = -1;
      is_new[kept] = bits & (bits - 1);
      starts[kept] = start;
      kept += (bits & (bits - 1)) != 0 ? 1 : 0;
    }
    word_count = kept;
  }
  std::array<std::uint64_t, SplitSieve::largest_bound / 64> found;
  for (std::size_t i = 0; i < bound; i += hn::Lanes(d)) {
    hn::StoreMaskBits(d, hn::MaskFromVec(hn::Load(d, &marks[i])),
                      reinterpret_cast<std::uint8_t*>(found.data()) + i / 8);
  }
  for (std::size_t i = 0; i < set.size(); ++i) set[i] |= found[i];
}

#endif

}  // namespace grundy::take_and_break::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace grundy::take_and_break {

HWY_EXPORT(sift);

void sift(CutValues a, CutValues b, std::size_t count, std::span<std::uint64_t> set) {
  HWY_DYNAMIC_DISPATCH(sift)(a, b, count, set);
}

}  // namespace grundy::take_and_break
#endif
