#pragma once

#include <array>
#include <optional>
#include <vector>

#include "core/sum.hpp"
#include "games/boards/grid.hpp"

namespace grundy::boards {

/// A Cram board of any size. As a Position it is its rows, its columns, and its taken cells.
struct CramBoard {
  using Domino = std::array<Natural, 2>;

  /// Larger boards are not split into parts, but for single lines.
  static constexpr unsigned most_cells_split = 4096;

  Grid grid;
  std::vector<Natural> taken;  ///< Ascending.

  static CramBoard of(const Position& position);
  Position position() const;

  /// Reads `4x5`, `..o/.../o..` or `4x5:r1c1:r1c2`. Throws BadInput.
  static CramBoard read(std::string_view word);
  std::string write() const;

  bool is_free(const Natural& cell) const;
  bool is_line() const { return grid.rows == 1 || grid.columns == 1; }
  CramBoard with(const Domino& domino) const;

  /// The least of its eight images.
  CramBoard canonical() const;
  /// Its regions of two or more free cells, each cut down to its own rectangle.
  std::vector<CramBoard> parts() const;

  /// Whether the second player can answer each domino with its image through the centre.
  bool is_mirrored() const;
  /// The domino on the centre, if that leaves a mirrored board.
  std::optional<Domino> mirroring_domino() const;
  /// The value, if it is mirrored or is two empty lines.
  std::optional<Natural> value_by_theorem() const;
};

}  // namespace grundy::boards
