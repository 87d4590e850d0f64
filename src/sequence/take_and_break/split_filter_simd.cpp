// Looking through splits for a few dozen values at once.
//
// One byte shuffle fetches, for a vector of splits, the row that is wanted in each one's column.
// That is a hash table with one probe, and costs a third of a look-up in a set of 2048 values,
// however large the values are.

#include <algorithm>
#include <bit>
#include <utility>

#include "core/fixed_size_vectors.hpp"
#include "core/words.hpp"
#include "sequence/take_and_break/split_filter.hpp"

#define HWY_WANT_AVX3_DL  // For its wide shuffle.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sequence/take_and_break/split_filter_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "core/mask_bits-inl.hpp"
#include "sequence/take_and_break/shifted_loads-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace grundy::take_and_break::HWY_NAMESPACE {
using masks::HWY_NAMESPACE::mask_bits;

using Lanes = hn::ScalableTag<std::uint8_t>;
constexpr std::size_t lane_count = hn::MaxLanes(Lanes());

// Each kind of target has its own Columns, which gives the wanted row for each index.
#if HWY_TARGET == HWY_SCALAR

constexpr ColumnCut cut{6};
struct Columns {
  explicit Columns(const Wanted& wanted) : rows(wanted.rows) {}
  hn::Vec<Lanes> operator[](hn::Vec<Lanes> index) const {
    return hn::Set(Lanes(), rows[cut.column_of(hn::GetLane(index))]);
  }
  std::array<std::uint8_t, ColumnCut::most_columns> rows;
};

#elif HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3_DL

constexpr ColumnCut cut{6};
struct Columns {
  HWY_INLINE explicit Columns(const Wanted& wanted) : rows(hn::Load(Lanes(), wanted.rows.data())) {}
  HWY_INLINE hn::Vec<Lanes> operator[](hn::Vec<Lanes> index) const {
    return hn::Vec<Lanes>{_mm512_permutexvar_epi8(index.raw, rows.raw)};  // Highway 1.0 lacks it.
  }
  hn::Vec<Lanes> rows;
};

#else

constexpr ColumnCut cut{4};
struct Columns {
  HWY_INLINE explicit Columns(const Wanted& wanted)
      : rows(hn::LoadDup128(Lanes(), wanted.rows.data())) {}
  HWY_INLINE hn::Vec<Lanes> operator[](hn::Vec<Lanes> index) const {
    // Only x86's own shuffle ignores the bits between the sign and the low four.
    if (!HWY_ARCH_X86 || HWY_TARGET == HWY_EMU128) index = hn::And(index, hn::Set(Lanes(), 15));
    return hn::TableLookupBytes(rows, index);
  }
  hn::Vec<Lanes> rows;
};

#endif

ColumnCut chosen_cut() { return cut; }

// The smaller parts of one piece stay in registers, while all the totals go by.
constexpr std::size_t piece_vectors = 4;
constexpr std::size_t piece_length = piece_vectors * lane_count;

struct CutPiece {
  HWY_INLINE CutPiece(CutValues values, std::size_t first) {
#pragma GCC unroll 4
    for (std::size_t v = 0; v < piece_vectors; ++v) {
      indices[v] = hn::LoadU(Lanes(), values.indices + first + v * lane_count);
      rests[v] = hn::LoadU(Lanes(), values.rests + first + v * lane_count);
    }
  }

  hn::Vec<Lanes> indices[piece_vectors];  // NOLINT(modernize-avoid-c-arrays)
  hn::Vec<Lanes> rests[piece_vectors];    // NOLINT(modernize-avoid-c-arrays)
};

// Gives `use` each vector of the piece at `first`, with zero in the lanes whose split is wanted.
template <class Use>
HWY_INLINE void compare(const CutPiece& smaller, const FilteredTotal& total, std::size_t first,
                        Use use) {
  const Columns columns(*total.wanted);
  ShiftedLoads indices(total.larger_parts.indices + first);
  ShiftedLoads rests(total.larger_parts.rests + first, indices);
#pragma GCC unroll 4
  for (std::size_t v = 0; v < piece_vectors; ++v) {
    const auto rows = columns[hn::Xor(smaller.indices[v], indices.next(Lanes()))];
    use(v, hn::Xor(rows, hn::Xor(smaller.rests[v], rests.next(Lanes()))));
  }
}

// The splits of one total, from `first` on, that the filter has let through.
struct Matches {
  std::uint64_t bits;
  std::uint32_t first;
  std::uint32_t total;
};

// One match from each in turn, as a loop over those of one would be hard to predict.
void insert_matches(CutValues a, std::span<const FilteredTotal> totals, Matches* matches,
                    std::size_t count) {
  while (count > 0) {
    std::size_t kept = 0;
    for (std::size_t i = 0; i < count; ++i) {
      const auto [bits, first, number] = matches[i];
      const auto [b, wanted, found] = totals[number];
      const std::size_t k = first + std::countr_zero(bits);
      const unsigned value = cut.join(a.indices[k] ^ b.indices[k], a.rests[k] ^ b.rests[k]);
      set_bit(found, value);
      const std::size_t column = cut.column_of(value);
      wanted->rows[column] |= wanted->values[column] == value ? cut.row_of(Wanted::none) : 0;
      matches[kept] = {bits & (bits - 1), first, number};
      kept += (bits & (bits - 1)) != 0 ? 1 : 0;
    }
    count = kept;
  }
}

// Matches are few and fall at random, so each step lists what the next must look at, with no
// branch.
void filter(CutValues smaller_parts, Parts parts, std::span<const FilteredTotal> totals) {
  constexpr Lanes d;
  constexpr std::size_t enough_to_insert = 64;
  std::array<Matches, enough_to_insert + piece_vectors * most_filtered_totals> matches;
  std::size_t match_count = 0;
  for (std::size_t i = 0; i < parts.count; i += piece_length) {
    const std::uint32_t first = parts.first + parts.offset(i);
    const CutPiece smaller(smaller_parts, first);
    std::array<std::uint32_t, most_filtered_totals> lucky;
    std::size_t lucky_count = 0;
    for (std::size_t number = 0; number < totals.size(); ++number) {
      hn::Vec<Lanes> least;
      compare(smaller, totals[number], first,
              [&](std::size_t v, hn::Vec<Lanes> difference)
                  HWY_ATTR { least = v == 0 ? difference : hn::Min(least, difference); });
      lucky[lucky_count] = number;
      lucky_count += hn::AllFalse(d, least == hn::Zero(d)) ? 0 : 1;
    }
    for (const std::uint32_t number : std::span(lucky).first(lucky_count)) {
      compare(smaller, totals[number], first,
              [&](std::size_t v, hn::Vec<Lanes> difference) HWY_ATTR {
                const std::uint64_t bits = mask_bits(d, difference == hn::Zero(d));
                matches[match_count] = {bits, static_cast<std::uint32_t>(first + v * lane_count),
                                        number};
                match_count += bits != 0 ? 1 : 0;
              });
    }
    if (match_count < enough_to_insert) continue;
    insert_matches(smaller_parts, totals, matches.data(), std::exchange(match_count, 0));
  }
  insert_matches(smaller_parts, totals, matches.data(), match_count);
}

void take_offers(Wanted& wanted, std::uint32_t now) {
  constexpr std::size_t columns = std::size_t{1} << cut.bits;
  for (std::size_t i = 0; i < columns; ++i) {
    const std::uint32_t kept = wanted.offers[i] == wanted.values[i] ? UINT32_MAX : 0;
    wanted.since[i] = (wanted.since[i] & kept) | (now & ~kept);
  }
  for (std::size_t i = 0; i < columns; ++i) wanted.rows[i] = cut.row_of(wanted.offers[i]);
  wanted.values = wanted.offers;
  wanted.offers.fill(Wanted::none);
}

void insert_older(const Wanted& wanted, std::uint32_t time, std::uint64_t* set) {
  constexpr Quads d;
  std::uint64_t older = 0;
  for (std::size_t i = 0; i < cut.columns(); i += hn::Lanes(d)) {
    const auto values =
        hn::PromoteTo(d, hn::LoadU(hn::Rebind<std::uint16_t, Quads>(), &wanted.values[i]));
    const auto is_older = hn::LoadU(d, &wanted.since[i]) < hn::Set(d, time + 1);
    older |= mask_bits(d, hn::AndNot(values == hn::Set(d, Wanted::none), is_older)) << i;
  }
  for (; older != 0; older &= older - 1) set_bit(set, wanted.values[std::countr_zero(older)]);
}

std::size_t least_missing(std::span<const std::uint64_t* const> sets, std::size_t first_word,
                          std::size_t words, std::size_t most, std::uint16_t* values) {
  constexpr hn::CappedTag<std::uint64_t, 8> d;
  constexpr std::size_t group = 8;
  std::size_t count = 0;
  for (std::size_t first = first_word / group * group; first < words && count < most;
       first += group) {
    alignas(64) std::array<std::uint64_t, group> missing;
    unsigned with_any = 0;
    for (std::size_t i = 0; i < group; i += hn::Lanes(d)) {
      auto options = hn::Zero(d);
      for (const std::uint64_t* const set : sets)
        options = hn::Or(options, hn::LoadU(d, set + first + i));
      hn::Store(hn::Not(options), d, &missing[i]);
      with_any |= mask_bits(d, hn::Not(options) != hn::Zero(d)) << i;
    }
    for (; with_any != 0 && count < most; with_any &= with_any - 1) {
      const std::size_t word = first + std::countr_zero(with_any);
      std::uint64_t bits = missing[word - first];
      // A loop over just the few bits of a word would be hard to predict.
      const std::size_t end = count + std::popcount(bits);
      for (; count < end; count += 4) {
#pragma GCC unroll 4
        for (std::size_t i = 0; i < 4; ++i, bits &= bits - 1) {
          values[count + i] = 64 * word + std::countr_zero(bits);
        }
      }
      count = end;
    }
  }
  return std::min(count, most);
}

}  // namespace grundy::take_and_break::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace grundy::take_and_break {

HWY_EXPORT(chosen_cut);
HWY_EXPORT(filter);
HWY_EXPORT(take_offers);
HWY_EXPORT(insert_older);
HWY_EXPORT(least_missing);

void Wanted::take_offers(std::uint32_t now) { HWY_DYNAMIC_DISPATCH(take_offers)(*this, now); }

void Wanted::insert_older(std::uint32_t time, std::uint64_t* set) const {
  HWY_DYNAMIC_DISPATCH(insert_older)(*this, time, set);
}

std::size_t least_missing(std::span<const std::uint64_t* const> sets, std::size_t first_word,
                          std::size_t words, std::size_t most, std::uint16_t* values) {
  return HWY_DYNAMIC_DISPATCH(least_missing)(sets, first_word, words, most, values);
}

ColumnCut ColumnCut::chosen() { return HWY_DYNAMIC_DISPATCH(chosen_cut)(); }

void filter(CutValues smaller_parts, Parts parts, std::span<const FilteredTotal> totals) {
  HWY_DYNAMIC_DISPATCH(filter)(smaller_parts, parts, totals);
}

}  // namespace grundy::take_and_break
#endif
