#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/solver.hpp"

namespace grundy {

/// A user's Lua formula in n, or in a, b and c, for the positions whose numbers are `first` or
/// more.
struct Claim {
  About about;
  std::string text;
  std::uint64_t first = 0;
};

struct Counterexample {
  struct Option {
    std::string replacement;
    std::optional<GeneralValue> value;  ///< Empty if it is not known.
  };

  Position position;
  std::string formula_gives;
  Winner winner;
  std::optional<GeneralValue> value;  ///< Empty if it is not known.
  std::vector<Option> first_options;
  std::optional<std::uint64_t> option_count;  ///< Empty if there are too many to count.
};

struct CheckAnswer {
  Convention convention = Convention::normal;
  std::uint64_t positions = 0;  ///< How many agree.
  /// No position was tried with a number past this.
  std::uint64_t checked_to = 0;
  /// The least: by its largest number, and then in order.
  std::optional<Counterexample> counterexample;
};

/// Checks up to `last` or, without that, as far as `guess` would. A formula for values is not asked
/// about positions that have none. Throws BadInput for a fault in the formula.
CheckAnswer check_claim(Solver& solver, const Game& game, const Claim& claim,
                        std::optional<std::uint64_t> last);

}  // namespace grundy
