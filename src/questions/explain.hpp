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
    Natural value;
  };

  /// Why one position has its value.
  struct Reason {
    std::string position;
    std::optional<Natural> value;
    std::string argument;
    std::vector<Option> first_options;
    /// Set if there are few enough options to go through them all.
    std::optional<std::size_t> option_count;
    std::vector<Natural> option_values;  ///< Then their distinct values, ascending.
  };

  struct Turn {
    Winner player;
    std::string move;
    std::optional<std::string> leaves;  ///< The whole sum, if it is short and has a notation.
  };

  std::vector<Reason> reasons;  ///< For the first few distinct positions.
  std::vector<Turn> best_play;
  bool play_ends = false;  ///< Whether the last turn leaves no move.
};

Explanation explain(Solver& solver, const Sum& sum);

}  // namespace grundy
