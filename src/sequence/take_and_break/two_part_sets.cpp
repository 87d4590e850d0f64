// Every split of a stretch of totals at once, with no need of a mask.
//
// The splits into a heap worth u and a heap worth v come from the bit plane of the more frequent
// value, shifted by each heap of the less frequent one. Frequent values go first, so an easy u ^ v
// soon reaches the whole stretch and is dropped. A hard one is hard because in each of its pairs
// one value is scarce, and then the shifts are few. Parts inside the stretch follow one by one.

#include "sequence/take_and_break/two_part_sets.hpp"

#include <algorithm>
#include <cstring>

namespace grundy::take_and_break {
namespace {

void transpose_bits(std::array<std::uint64_t, 64>& rows) {
  std::uint64_t low_fields = 0xFFFFFFFF;
#pragma GCC unroll 6
  for (unsigned width = 32; width > 0; width /= 2) {
    for (unsigned group = 0; group < 64; group += 2 * width) {
      for (unsigned i = group; i < group + width; ++i) {
        const std::uint64_t difference = (rows[i] >> width ^ rows[i + width]) & low_fields;
        rows[i] ^= difference << width;
        rows[i + width] ^= difference;
      }
    }
    low_fields ^= low_fields << width / 2;
  }
}

// Gathers 64 bytes, each 0 or 1, into a word.
std::uint64_t packed_bits(const std::uint8_t* bytes) {
  static_assert(std::endian::native == std::endian::little);
  std::uint64_t word = 0;
#pragma GCC unroll 8
  for (unsigned i = 0; i < 64; i += 8) {
    std::uint64_t eight = 0;
    std::memcpy(&eight, bytes + i, sizeof eight);
    word |= eight * 0x0102040810204080 >> 56 << i;
  }
  return word;
}

}  // namespace

void TwoPartSets::compute(const ValueTable& values, std::uint64_t bound, std::uint64_t total,
                          std::uint64_t last, ValueSet& set) {
  if (total >= end_ && planes_may_pay(bound, total, last)) start_stretch(values, bound, total);
  const bool in_stretch = total < end_;

  // A store to a byte need not wait for the one before it, as the update of a bit must.
  marks_.assign(bound, 0);
  const std::uint64_t parts_end = in_stretch ? total - first_ + 1 : (total + 1) / 2;
  values.visit([total, parts_end, marks = marks_.data()](auto value_of) {
#pragma GCC unroll 4
    for (std::uint64_t part = 1; part < parts_end; ++part) {
      marks[value_of[part] ^ value_of[total - part]] = 1;
    }
  });
  const std::span<std::uint64_t> words = set.words(bound / 64);
  for (std::size_t i = 0; i < words.size(); ++i) words[i] = packed_bits(&marks_[64 * i]);

  if (!in_stretch) return;
  const std::size_t count = missed_.size() / 64;
  for (std::size_t i = 0; i < count; ++i) words[i] |= sets_[(total - first_) * count + i];
}

bool TwoPartSets::planes_may_pay(std::uint64_t bound, std::uint64_t total,
                                 std::uint64_t last) const {
  constexpr std::uint64_t fewest_totals = 32;
  constexpr std::uint64_t most_listed_heaps = 1 << 24;
  // The pairs of values must not outnumber the pairs of parts in a stretch by much.
  const bool has_few_values = bound <= UINT16_MAX && bound * bound <= 256 * total;
  return has_few_values && total >= no_planes_before_ && total <= most_listed_heaps &&
         last - total >= fewest_totals;
}

void TwoPartSets::start_stretch(const ValueTable& values, std::uint64_t bound,
                                std::uint64_t first) {
  claim_.resize(first * (2 * sizeof(std::int32_t) + 1) + bound * 3 * sizeof(Stretch));
  heaps_worth_.resize(bound);
  for (; first_ < first; ++first_) {
    heaps_worth_[values[first_]].push_back(static_cast<std::int32_t>(first_));
  }
  end_ = first + Stretch::length;
  plane_.resize(end_ / 64 + 2);
  missed_.resize(bound);
  for (Stretch& totals : missed_) totals.words.fill(UINT64_MAX);

  std::vector<std::uint32_t> by_frequency;
  for (std::uint32_t value = 0; value < bound; ++value) {
    if (!heaps_worth_[value].empty()) by_frequency.push_back(value);
  }
  std::ranges::stable_sort(by_frequency, std::greater(),
                           [&](std::uint32_t value) { return heaps_worth_[value].size(); });
  // A shift costs about as much as four single splits.
  const std::uint64_t shifts = strike_out_pairs(by_frequency);
  if (4 * shifts > Stretch::length * first / 2) no_planes_before_ = first + first / 2;
  transpose_stretch();
}

// Returns the work done, in shifts.
std::uint64_t TwoPartSets::strike_out_pairs(std::span<const std::uint32_t> by_frequency) {
  constexpr std::uint64_t shifts_worth_a_call = 6;
  const auto origin = static_cast<std::int64_t>(first_);
  std::vector<std::uint8_t> reached_all(missed_.size());
  std::uint64_t shifts = 0;
  for (std::size_t place = 0; place < by_frequency.size(); ++place) {
    budget_.check();
    const std::uint32_t u = by_frequency[place];
    for (const std::uint32_t heap : heaps_worth_[u]) plane_[heap / 64] |= 1ULL << heap % 64;
    strike_out_equal_values(heaps_worth_[u]);
    for (const std::uint32_t v : by_frequency.subspan(place + 1)) {
      if (reached_all[u ^ v] != 0) continue;
      shifts += strike_out(missed_[u ^ v], plane_.data(), origin, heaps_worth_[v]);
      shifts += shifts_worth_a_call;
      reached_all[u ^ v] = missed_[u ^ v].is_empty() ? 1 : 0;
    }
    for (const std::uint32_t heap : heaps_worth_[u]) plane_[heap / 64] = 0;
  }
  return shifts;
}

// A shift by half a total would pair a heap with itself, so those heaps are paired one by one.
void TwoPartSets::strike_out_equal_values(std::span<const std::int32_t> heaps) {
  Stretch& totals = missed_[0];
  const auto first = static_cast<std::int32_t>(first_);
  const auto middle = std::ranges::lower_bound(heaps, (first + 1) / 2);
  strike_out(totals, plane_.data(), first, {heaps.begin(), middle});
  if (totals.is_empty()) return;
  for (auto a = middle; a != heaps.end() && 2 * std::uint64_t(*a) < end_; ++a) {
    for (auto b = a + 1; b != heaps.end(); ++b) {
      const std::size_t i = *a + *b - first;
      if (i >= Stretch::length) break;
      totals.words[i / 64] &= ~(1ULL << i % 64);
    }
  }
}

void TwoPartSets::transpose_stretch() {
  const std::size_t count = missed_.size() / 64;
  sets_.resize(Stretch::length * count);
  std::array<std::uint64_t, 64> square{};
  for (std::size_t i = 0; i < count; ++i) {
    for (std::size_t word = 0; word < Stretch::length / 64; ++word) {
      for (std::size_t j = 0; j < 64; ++j) square[j] = ~missed_[64 * i + j].words[word];
      transpose_bits(square);
      for (std::size_t j = 0; j < 64; ++j) sets_[(64 * word + j) * count + i] = square[j];
    }
  }
}

}  // namespace grundy::take_and_break
