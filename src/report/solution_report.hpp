#pragma once

#include <span>

#include "grundy/answers.hpp"
#include "questions/explain.hpp"
#include "questions/moves.hpp"
#include "report/output.hpp"

namespace grundy {

/// `with_moves` says whether winning moves were asked for.
void write_solution(Output& out, const Solution& solution, bool with_moves);
void write_solution_line(Output& out, const Solution& solution, bool with_moves);
void write_explanation(Output& out, const Solution& solution, const Explanation& explanation);
void write_moves(Output& out, std::span<const ValuedMove> moves, Convention convention);

/// `explanation` may be null.
void write_solution_json(Output& out, const Solution& solution, const Explanation* explanation);
void write_moves_json(Output& out, std::span<const ValuedMove> moves, Convention convention);

}  // namespace grundy
