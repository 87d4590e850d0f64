#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "grundy/answers.hpp"
#include "grundy/search.hpp"

namespace grundy::pruned {

/// A game on a set of items, in which a move chooses one and removes it with certain others.
class RemovalRules final : public PackedRules {
 public:
  static constexpr unsigned most_items = 128;
  using Set = __uint128_t;

  static Set only(unsigned item) { return Set{1} << item; }
  static Packed packed(Set set) {
    return {static_cast<std::uint64_t>(set), static_cast<std::uint64_t>(set >> 64)};
  }

  /// In misère play a position is never split, and its value is the misère value.
  explicit RemovalRules(Convention convention);

  /// Choosing `chosen` removes `removed` too.
  void add_removal(unsigned chosen, unsigned removed);

  /// The rules are the same with each item i renamed to images[i]. At most 7 are used.
  void add_symmetry(std::span<const unsigned> images);

  /// The items lie in rows of this length, and a part may slide along rows and columns.
  void allow_sliding(unsigned row_length);

  void moves(Packed position, PackedMoves& options) const override;

 private:
  static constexpr unsigned most_symmetries = 7;

  Set part_of_first(Set set, int& size) const;
  Set slid(Set set) const;
  Set canonical(Set set) const;

  bool misere_;
  std::array<Set, most_items> removes_{};
  std::array<Set, most_items> related_{};
  std::vector<std::array<Set, most_symmetries>> images_;  // By item.
  unsigned symmetries_ = 0;
  unsigned row_length_ = 0;
  Set first_column_ = 0;
};

}  // namespace grundy::pruned
