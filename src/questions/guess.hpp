#pragma once

#include <optional>
#include <string>
#include <vector>

#include "guess/guesser.hpp"

namespace grundy {

/// What may help a person where no formula is found.
struct Clues {
  std::vector<Position> first_losses;
  std::uint64_t loss_count = 0;
  /// The first position of each of the least values that appear.
  std::vector<std::pair<Natural, Position>> first_of_value;
  std::optional<FalsePattern> false_pattern;
  bool range_is_too_short = false;
};

struct GuessAnswer {
  Convention convention = Convention::normal;
  /// All about the values, or all about the losses; the shortest first.
  std::vector<Guess> guesses;
  std::uint64_t computed_to = 0;
  /// A take-and-break code with the same moves, which gave the values past `by_rules_to`; or "".
  std::string hidden_code;
  std::uint64_t by_rules_to = 0;
  Clues clues;
};

/// Checks up to `last` or, without that, as far as counted work allows. Throws BadInput for a game
/// whose positions are not one, two or three numbers.
GuessAnswer guess_formulas(Solver& solver, const Game& game, std::optional<std::uint64_t> last);

}  // namespace grundy
