#pragma once

#include <memory>

#include "engine/conjectures.hpp"
#include "games/catalogue.hpp"

namespace grundy {

class GameView;

/// All that a question is asked of: the games that it names, and a solver with their tables.
class Inquiry {
 public:
  /// The budget of `sources` must outlive it.
  explicit Inquiry(const Sources& sources, Convention convention = Convention::normal,
                   bool trust_guess = false);

  Catalogue& catalogue() { return catalogue_; }
  Solver& solver() { return solver_; }

  /// The game that a caller of the library means. It takes one set of Rules at most.
  const Game& game(GameView view);

 private:
  // Each needs those before it.
  Catalogue catalogue_;
  std::unique_ptr<Game> own_game_;
  Solver solver_;
  std::unique_ptr<Conjectures> guesses_;
};

}  // namespace grundy
