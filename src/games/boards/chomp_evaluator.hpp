#pragma once

#include <memory>

#include "core/game.hpp"

namespace grundy::boards {

/// Values Chomp boards by sweeps, and keeps each sweep for the boards inside it.
std::unique_ptr<Evaluator> make_chomp_evaluator(Budget& budget);

}  // namespace grundy::boards
