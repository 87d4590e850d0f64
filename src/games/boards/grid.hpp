#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "core/appearance.hpp"
#include "grundy/natural.hpp"

namespace grundy::boards {

/// A rectangle whose cells are numbered from 0, row by row.
struct Grid {
  Natural rows;
  Natural columns;

  /// Reads `4x5`. Throws BadInput.
  static Grid read(std::string_view word);
  std::string write() const;

  Natural cells() const { return rows * columns; }

  /// Reads `r2c3`, which counts from 1. Throws BadInput.
  Natural cell_called(std::string_view word) const;
  std::string name_of(const Natural& cell) const;

  /// Symmetries 0 to 3 reflect the grid, and 4 to 7 then swap its rows and columns. 0 is none.
  Natural image(const Natural& cell, unsigned symmetry) const;
  /// How many of those keep its shape.
  unsigned symmetries() const { return rows == columns ? 8 : 4; }
  bool is_same_after_half_turn(std::span<const Natural> ascending) const;

  /// Empty if the grid would not fit a terminal.
  std::optional<Diagram> diagram(const std::function<char(unsigned cell)>& letter) const;
};

}  // namespace grundy::boards
