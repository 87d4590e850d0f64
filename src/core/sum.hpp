#pragma once

#include <optional>
#include <string>
#include <vector>

#include "grundy/natural.hpp"

namespace grundy {

class Game;

/// The numbers that make up a position. Its game says what they mean.
using Position = std::vector<Natural>;

/// A position, or a run of equal ones. The game outlives it.
struct Component {
  const Game* game = nullptr;
  Position position;
  Natural copies = 1;

  friend bool operator==(const Component&, const Component&) = default;
};

/// Positions side by side: a move is made in exactly one of them.
using Sum = std::vector<Component>;

struct Move {
  /// What stands in place of the position afterwards.
  Sum leaves;
  /// What the rules call the move, where what it leaves does not tell.
  std::string label;
  /// Whether it ends the whole sum in the mover's favour.
  bool wins_at_once = false;

  friend bool operator==(const Move&, const Move&) = default;
};

/// The notation of a sum, which parses back and is safe in a shell. An empty sum gives "".
std::string write_sum(const Sum& sum);

bool has_a_move(const Component& component);

/// Whether it is one copy of one position.
inline bool is_lone(const Sum& sum) { return sum.size() == 1 && sum[0].copies == 1; }

/// The same sum with each copy as a component of its own; empty if that makes more than `most`.
std::optional<Sum> with_copies_apart(const Sum& sum, std::size_t most);

/// How many numbers the longest position has; at least 1.
std::size_t longest_position(const Sum& sum);

/// Whether every game of the sum always has a value.
bool always_has_value(const Sum& sum);

/// The sum after `move` is made in one copy of sum[index].
Sum after_move(Sum sum, std::size_t index, const Move& move);

}  // namespace grundy
