#pragma once

#include <optional>
#include <string>

#include "core/effort.hpp"
#include "core/move_tally.hpp"
#include "core/sum.hpp"
#include "grundy/answers.hpp"

namespace grundy {

struct ExactValue {
  Natural value;
  Basis basis;
};

/// Computes one game's values, and remembers them: a table or a search. The Solver owns it, so
/// that the Game stays immutable.
class Evaluator {
 public:
  virtual ~Evaluator() = default;

  /// Empty only under modest effort.
  virtual std::optional<ExactValue> value(const Position& position, Effort effort) = 0;

  /// As Game::moves_to, with modest effort.
  virtual bool moves_to(const Component& /*from*/, const Natural& /*target*/,
                        MoveTally& /*tally*/) {
    return false;
  }

  /// As Game::argument, for a value that this has found.
  virtual std::string argument(const Position& /*position*/) const { return ""; }
};

}  // namespace grundy
