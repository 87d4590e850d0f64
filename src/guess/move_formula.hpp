#pragma once

#include <optional>
#include <vector>

#include "core/game.hpp"
#include "guess/patterns/samples.hpp"

namespace grundy {

/// For positions with too many moves to try: a formula for each number of the position that a
/// winning move leaves. They are fitted and checked as any guess is. Empty if none are found.
std::vector<Formula> guess_winning_move(const Game& game, const Samples& values, Budget& budget);

/// The position that such formulas give.
std::optional<Position> position_by(const std::vector<Formula>& formulas, const Position& from,
                                    Budget& budget);

}  // namespace grundy
