#pragma once

#include <string>

#include "core/game.hpp"

namespace grundy {

/// Games with the same key are twins: they provably have the same values, and the same answer to
/// `period`, word for word. Empty for a game of a kind that has no known twins.
std::string twin_key(const Game& game, Budget& budget);

}  // namespace grundy
