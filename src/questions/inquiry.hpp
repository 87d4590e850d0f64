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

  /// Positions of that game, which may follow its name as they do in a move's replacement.
  Sum sum(GameView view, std::string_view positions);

 private:
  // Each needs those before it.
  Catalogue catalogue_;
  Solver solver_;
  std::unique_ptr<Conjectures> guesses_;
};

}  // namespace grundy
