#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/game.hpp"

namespace grundy::web {

/// One way to make a move by pointing. A move may have several: a row has two ends.
struct Gesture {
  std::size_t move = 0;  ///< Among the component's moves.
  /// The two cells to click, in either order; equal if one will do.
  unsigned first = 0;
  unsigned last = 0;
  std::vector<unsigned> touched;
  /// Whether the parts that the move leaves then lie in the opposite order.
  bool is_mirrored = false;
};

/// A position as cells to draw and click.
struct Layout {
  /// heap, row, ring, pair or grid; empty if there is nothing to draw, or too much.
  std::string_view shape;
  /// A letter for each cell, row by row, as docs/page.md lists them.
  std::string cells;
  unsigned columns = 0;
  std::vector<Gesture> gestures;
};

/// `moves` are all those of the component.
Layout lay_out(const Component& component, std::span<const Move> moves);

}  // namespace grundy::web
