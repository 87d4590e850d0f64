#pragma once

#include <optional>

#include "core/game.hpp"
#include "sequence/take_and_break_code.hpp"

namespace grundy {

/// A finite take-and-break code with a split, if it has the moves of this one-heap game on every
/// small heap and on a few up to 1e5. The kernel then samples far more heaps than a script can.
std::optional<TakeAndBreakCode> find_hidden_code(const Game& game, Budget& budget);

}  // namespace grundy
