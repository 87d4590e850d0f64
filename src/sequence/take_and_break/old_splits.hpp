#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <span>
#include <vector>

#include "core/claimed_vector.hpp"
#include "sequence/value_table.hpp"

namespace grundy::take_and_break {

/// Below this, the splits of a total are too few to give to other threads.
inline constexpr std::uint64_t fewest_heaps_to_share = 8192;

/// For each of the totals first..end - 1, the set of the values of its splits into two different
/// parts below `first`. No set depends on another, so they can be found all at once.
struct OldSplits {
  explicit OldSplits(Budget& budget) : words(budget, "the splits into two heaps") {}

  std::span<std::uint64_t> of(std::uint64_t total) {
    return std::span(words).subspan((total - first) * words_per_set, words_per_set);
  }

  std::uint64_t first = 0;
  std::uint64_t end = 0;
  std::size_t words_per_set = 0;
  ClaimedVector<std::uint64_t> words;
};

/// Makes `set` the values of the splits of `total` whose smaller part is in first..end - 1, one
/// split at a time. `marks` is scratch space.
inline void list_splits(const ValueTable& values, std::uint64_t total, std::uint64_t first,
                        std::uint64_t end, std::vector<std::uint8_t>& marks,
                        std::span<std::uint64_t> set) {
  // A store to a byte need not wait for the one before it, as the update of a bit must.
  marks.assign(64 * set.size(), 0);
  values.visit([=, mark = marks.data()](auto value_of) {
#pragma GCC unroll 4
    for (std::uint64_t part = first; part < end; ++part) {
      mark[value_of[part] ^ value_of[total - part]] = 1;
    }
  });
  // The product gathers the low bits of eight bytes in its top byte.
  static_assert(std::endian::native == std::endian::little);
  const std::uint8_t* mark = marks.data();
  for (std::byte& byte : std::as_writable_bytes(set)) {
    std::uint64_t eight = 0;
    std::memcpy(&eight, mark, sizeof eight);
    byte = static_cast<std::byte>(eight * 0x0102040810204080 >> 56);
    mark += sizeof eight;
  }
}

}  // namespace grundy::take_and_break
