// From a stage, each amount reaches back to one stretch of the table, as long as the stage. A plane
// keeps only those stretches, merged where they overlap and pushed together where they do not, and
// each amount shrinks by the gaps that it crosses.

#include "sequence/subtraction/plane_layout.hpp"

#include <algorithm>

#include "sequence/subtraction/bit_plane.hpp"

namespace grundy::subtraction {

PlaneLayout::PlaneLayout(std::span<const std::uint64_t> amounts, std::uint64_t words)
    : stretches_{{.far_end = tile_words}} {
  for (const std::uint64_t amount : amounts) {
    if (amount < tile_heaps) continue;
    // A pull reads a byte more than the bits it needs.
    const std::uint64_t far_end = amount / 64 + 2;
    const std::uint64_t near_end = amount / 64 - std::min(amount / 64, words);
    if (const Stretch last = stretches_.back(); near_end > last.far_end) {
      stretches_.push_back({far_end, near_end, last.skipped + near_end - last.far_end});
    }
    stretches_.back().far_end = far_end;
    distances_[amount % 8].push_back(
        static_cast<std::int64_t>(amount - 64 * stretches_.back().skipped));
  }
  const std::uint64_t kept = stretches_.back().far_end - stretches_.back().skipped;
  words_before_ = static_cast<std::int64_t>((kept + 7) / 8 * 8);
}

void PlaneLayout::mark_past(const ValueTable& table, std::uint32_t value,
                            std::uint64_t* stage) const {
  std::fill(stage - words_before_, stage, 0);
  if (value > table.largest()) return;
  table.visit([&]<class Value>(std::span<const Value> values) {
    if constexpr (sizeof(Value) <= 2) {
      const std::uint64_t whole_words = values.size() / 64;
      for (const auto [far_end, near_end, skipped] : stretches_) {
        if (const std::uint64_t from = std::min(far_end, whole_words); from > near_end) {
          mark_value(values.last(64 * from).first(64 * (from - near_end)), value,
                     stage - (from - skipped));
        }
        // Heap 0 may stand in the middle of a word.
        if (whole_words < near_end || whole_words >= far_end) continue;
        std::uint64_t& word = *(stage - (whole_words + 1 - skipped));
        for (const Value old : values.first(values.size() % 64)) {
          word = word >> 1 | std::uint64_t{old == value} << 63;
        }
      }
    }
  });
}

}  // namespace grundy::subtraction
