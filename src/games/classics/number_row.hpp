#pragma once

#include "core/game.hpp"

namespace grundy {

/// A game whose position is a row of any number of heaps, in which an empty heap keeps its place.
class NumberRowGame : public Game {
 public:
  using Game::Game;

  std::size_t arity() const final { return 0; }
  bool takes_all_numbers() const final { return true; }
};

}  // namespace grundy
