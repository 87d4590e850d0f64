#pragma once

#include <memory>

#include "core/game.hpp"
#include "grundy/rules.hpp"

namespace grundy {

/// A user's own rules as a game.
std::unique_ptr<Game> make_rules_game(Rules rules);

}  // namespace grundy
