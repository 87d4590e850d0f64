#include "questions/inquiry.hpp"

#include "games/rules_game.hpp"
#include "grundy/grundy.hpp"
#include "guess/trusted_guesses.hpp"

namespace grundy {

Inquiry::Inquiry(const Sources& sources, Convention convention, bool trust_guess)
    : catalogue_(sources), solver_(sources.budget, convention) {
  if (trust_guess) guesses_ = std::make_unique<TrustedGuesses>(solver_);
}

const Game& Inquiry::game(GameView view) {
  if (view.rules_ == nullptr) return catalogue_.game(view.notation_);
  own_game_ = make_rules_game(*view.rules_);
  return *own_game_;
}

}  // namespace grundy
