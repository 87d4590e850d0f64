#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/game.hpp"

namespace grundy::testing {

/// Plays out every sum that can be reached, with no values, no XOR and no cancelling.
class WholeGame {
 public:
  WholeGame(const Sum& root, Convention convention);

  /// These take a sum that the root reaches.
  Winner winner(const Sum& sum) const;
  /// How many moves best play lasts; empty in a draw.
  std::optional<unsigned> length(const Sum& sum) const { return nodes_.at(name(sum)).length; }

  /// As seen by whoever makes the move, who is `first`.
  Winner winner_by(const Sum& sum, std::size_t index, const Move& move) const;
  Natural winning_moves(const Sum& sum) const;
  bool has_cycle() const;

  /// The same for every order of the components.
  static std::string name(const Sum& sum);

 private:
  struct Node {
    std::vector<const Node*> options;
    bool wins_at_once = false;
    Winner winner = Winner::draw;
    std::optional<unsigned> length;
  };

  void decide(Convention convention);

  std::map<std::string, Node> nodes_;
};

}  // namespace grundy::testing
