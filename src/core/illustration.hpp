#pragma once

// What a game may offer to a learner. It inherits these as it does abilities.

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/sum.hpp"
#include "grundy/scene.hpp"

namespace grundy {

/// A picture, and how to point at the move that led to it.
struct Sketch {
  Figure figure;
  /// By default the first and last cell that change or, if that is ambiguous, all of them.
  std::vector<unsigned> clicks{};
  /// The move in the picture's terms, where those of Game::describe do not fit it.
  std::string words{};
};

struct Illustrated {
  virtual ~Illustrated() = default;

  /// The picture of `position`, or of what `move` makes of it, with the cells that the picture of
  /// `start` had. Empty if it is too large, or does not fit those cells.
  virtual std::optional<Sketch> sketch(const Position& start, const Position& position,
                                       const Move* move) const = 0;
};

/// Theorems that a picture can show, in normal play.
struct Teachable {
  virtual ~Teachable() = default;

  /// Whether the second player wins by answering each move with its image after a half turn.
  virtual bool is_mirrored(const Position& /*position*/) const { return false; }

  /// Numbers that are balanced just if the position loses. With modulus 2 their XOR is its value.
  virtual std::optional<Lesson::Columns> columns(const Position& /*position*/) const {
    return std::nullopt;
  }
};

constexpr unsigned most_stones_drawn = 60;

/// The first position that the move leaves: `position` without a move, and {} if it leaves none.
Position position_after(const Position& position, const Move* move);

/// A line of stones for each heap. A move is named by the first stone that it takes from each.
std::optional<Sketch> sketch_heaps(
    std::span<const Natural> start, std::span<const Natural> before, std::span<const Natural> after,
    const std::function<std::string(std::size_t line)>& label_of = {});

/// With the number of stones as its caption.
std::optional<Sketch> sketch_one_heap(const Natural& start, const Natural& before,
                                      const Natural& after);

/// With its rows and columns labelled r1, r2, ... and c1, c2, ...
std::optional<Sketch> sketch_grid(
    const Natural& rows, const Natural& columns,
    const std::function<Figure::Cell(unsigned row, unsigned column)>& cell_at);

/// Whether a graph is small enough to draw.
constexpr bool fits_a_sketch(std::uint64_t vertices, std::uint64_t edges) {
  return vertices <= 100 && edges <= 200;
}

}  // namespace grundy
