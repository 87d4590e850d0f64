#pragma once

#include <optional>

#include "engine/solver.hpp"
#include "guess/formula/formula.hpp"

namespace grundy {

/// What a formula for `game` says of a position, with the basis `conjecture`; or nothing.
Assessment assess_by_formula(const Formula& formula, const Position& position, Budget& budget);

/// The same for what a move leaves. Parts of other games count by their theorems.
Assessment assess_by_formula(const Formula& formula, const Game& game, const Sum& sum,
                             Solver& solver);

/// Whether so many steps show that a formula is not the mex of what it gives for the options.
bool fails_at(Solver& solver, const Game& game, const Formula& formula, const Position& position,
              std::uint64_t steps);

struct FarCheck {
  std::uint64_t positions = 0;
  Natural largest_number;
  std::optional<Position> fails_at;
};

/// Tries a formula on scattered positions past `side`, as far out as counted work allows. No table
/// reaches them, but a formula that is right gives the mex of what it gives for the options.
FarCheck check_far_out(Solver& solver, const Game& game, const Formula& formula,
                       std::uint64_t side);

}  // namespace grundy
