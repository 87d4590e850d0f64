#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/solver.hpp"

namespace grundy {

/// Why a sum is won or lost, at a length that a person will read.
struct Explanation {
  struct Option {
    std::string replacement;
    std::optional<GeneralValue> value;  ///< In normal play.
    Winner winner;
  };

  /// Why one position has its value.
  struct Reason {
    std::string position;
    std::optional<GeneralValue> value;
    std::string argument;
    std::vector<Option> first_options;
    /// Set if there are few enough options to go through them all.
    std::optional<std::size_t> option_count;
    std::vector<Natural> option_values;  ///< Then their distinct finite values, ascending.
  };

  struct Turn {
    Winner player;
    std::string move;
    std::optional<std::string> leaves;  ///< The whole sum, if it is short and has a notation.
  };

  /// For the first few distinct positions; in misère play, one for the whole sum.
  std::vector<Reason> reasons;
  std::vector<Turn> best_play;
  bool play_ends = false;     ///< Whether the last turn leaves no move.
  bool ends_at_once = false;  ///< Whether it wins at once.
};

Explanation explain(Solver& solver, const Sum& sum);

}  // namespace grundy
