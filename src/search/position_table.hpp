#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "core/key_index.hpp"
#include "grundy/rules.hpp"
#include "search/word_map.hpp"

namespace grundy {

/// A position in one word: its numbers side by side if they fit, and else its place in a list.
using Key = std::uint64_t;

/// Keeps 32 bits for each position: in a dense box while the positions fill enough of one, and
/// else by hashing.
class PositionTable {
 public:
  static constexpr std::uint32_t blank = UINT32_MAX;

  /// An `arity` of 0 means lists of any length.
  PositionTable(std::size_t arity, Budget& budget);

  Key key_of(Numbers numbers);
  void numbers_of(Key key, std::vector<std::int64_t>& numbers) const;

  std::uint32_t get(Key key) const;
  /// Throws OutOfReach only for a blank position.
  void set(Key key, std::uint32_t entry);

  /// A place of the present view. Whoever fills blank ones must count them.
  std::uint32_t* place(std::uint64_t index) { return &dense_[index]; }
  void count_filled(std::uint64_t places) { entries_of_width_[0] += places; }

  /// Enlarges the box if that now pays. A view lasts until the next is taken.
  detail::DenseView dense_view();

 private:
  static constexpr Key listed = Key{1} << 63;
  static constexpr std::size_t largest_dense_arity = 4;

  struct Box {
    Box(unsigned bits, std::size_t arity);

    std::uint64_t side;
    std::uint64_t stride;
    std::uint64_t cells = 1;
  };

  /// The OR of a packed key's numbers.
  std::uint64_t bits_in(Key key) const;
  std::uint64_t index_in(const Box& box, Key key) const;
  void note_new_entry(unsigned width);
  void enlarge_box();

  Budget& budget_;
  std::size_t arity_;
  unsigned field_width_;
  Key field_mask_;

  Box box_{0, 1};
  ClaimedVector<std::uint32_t> dense_;
  WordMap sparse_;
  std::array<std::uint64_t, 64> entries_of_width_{};
  unsigned wanted_width_ = 0;

  KeyIndex lists_;
  ClaimedVector<std::uint32_t> list_entries_;
  std::string packed_list_;
};

}  // namespace grundy
