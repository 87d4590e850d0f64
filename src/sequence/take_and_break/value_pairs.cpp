// The splits of a stretch of totals, by pairs of values.
//
// The splits into a heap worth u and a heap worth v come from the bit plane of the more frequent
// value, shifted by each heap of the less frequent one. Frequent values go first, so an easy u ^ v
// soon reaches the whole stretch and is dropped. A hard one is hard because in each of its pairs
// one value is scarce, and then the shifts are few. This is the sparse-space method without a mask.

#include "sequence/take_and_break/value_pairs.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>

#include "core/words.hpp"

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

}  // namespace

bool ValuePairs::find(const ValueTable& values, OldSplits& splits, double nanoseconds) {
  const std::size_t bound = 64 * splits.words_per_set;
  claim_.resize(splits.first * (2 * sizeof(std::int32_t) + 1) + 2 * bound * sizeof(Stretch));
  heaps_worth_.resize(bound);
  for (; std::cmp_less(first_, splits.first); ++first_) {
    heaps_worth_[values[first_]].push_back(first_);
  }
  missed_.resize(bound);
  for (Stretch& totals : missed_) totals.words.fill(UINT64_MAX);

  std::vector<std::uint32_t> by_frequency;
  for (std::uint32_t value = 0; value < bound; ++value) {
    if (!heaps_worth_[value].empty()) by_frequency.push_back(value);
  }
  std::ranges::stable_sort(by_frequency, std::greater(),
                           [&](std::uint32_t value) { return heaps_worth_[value].size(); });

  constexpr double nanoseconds_per_shift = 3.5;
  shifts_left_ = std::llround(nanoseconds * Stretch::length / nanoseconds_per_shift) - first_;
  // Threads share out the values of the splits, and so write to different stretches.
  const std::size_t shares = splits.first < fewest_heaps_to_share ? 1 : pool_.threads();
  pool_.run(shares, [&](std::size_t share) { strike_out_share(by_frequency, share, shares); });
  if (shifts_left_ < 0) return false;
  transpose(splits);
  return true;
}

void ValuePairs::strike_out_share(std::span<const std::uint32_t> by_frequency, std::size_t share,
                                  std::size_t shares) {
  constexpr std::uint64_t shifts_worth_a_call = 10;
  std::vector<std::uint8_t> is_open(missed_.size());
  for (std::size_t value = 0; value < is_open.size(); ++value) {
    is_open[value] = value / 4 % shares == share ? 1 : 0;
  }
  std::vector<std::uint64_t> plane((first_ + Stretch::length) / 64 + 2);
  std::vector<std::uint32_t> partners(by_frequency.size());
  for (std::size_t place = 0; place < by_frequency.size(); ++place) {
    budget_.check();
    const std::uint32_t u = by_frequency[place];
    std::size_t count = 0;
    for (const std::uint32_t v : by_frequency.subspan(place)) {
      partners[count] = v;
      count += is_open[u ^ v];
    }
    if (count == 0) continue;
    std::uint64_t shifts = 0;
    for (const std::uint32_t heap : heaps_worth_[u]) set_bit(plane.data(), heap);
    for (const std::uint32_t v : std::span(partners).first(count)) {
      const std::vector<std::int32_t>& heaps = heaps_worth_[v];
      const bool any_left = u == v ? strike_out_equal_values(heaps, plane.data())
                                   : strike_out(missed_[u ^ v], plane.data(), first_, heaps);
      is_open[u ^ v] = any_left ? 1 : 0;
      shifts += (any_left ? heaps.size() : 0) + shifts_worth_a_call;
    }
    for (const std::uint32_t heap : heaps_worth_[u]) plane[heap / 64] = 0;
    shifts_left_ -= static_cast<std::int64_t>(shifts);
    if (shifts_left_ < 0) return;
  }
}

// A shift by half a total would pair a heap with itself, so those heaps are paired one by one.
bool ValuePairs::strike_out_equal_values(std::span<const std::int32_t> heaps,
                                         const std::uint64_t* plane) {
  Stretch& totals = missed_[0];
  const auto middle = std::ranges::lower_bound(heaps, (first_ + 1) / 2);
  if (!strike_out(totals, plane, first_, {heaps.begin(), middle})) return false;
  for (auto a = middle; a != heaps.end() && std::cmp_less(2 * *a - first_, Stretch::length); ++a) {
    for (auto b = a + 1; b != heaps.end(); ++b) {
      const std::size_t i = *a + *b - first_;
      if (i >= Stretch::length) break;
      totals.words[i / 64] &= ~(1ULL << i % 64);
    }
  }
  return true;
}

void ValuePairs::transpose(OldSplits& splits) const {
  std::array<std::uint64_t, 64> square{};
  for (std::size_t i = 0; i < splits.words_per_set; ++i) {
    for (std::size_t word = 0; word < Stretch::length / 64; ++word) {
      for (std::size_t j = 0; j < 64; ++j) square[j] = ~missed_[64 * i + j].words[word];
      transpose_bits(square);
      for (std::size_t j = 0; j < 64; ++j) splits.of(splits.first + 64 * word + j)[i] = square[j];
    }
  }
}

}  // namespace grundy::take_and_break
