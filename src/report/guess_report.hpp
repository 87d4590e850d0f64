#pragma once

#include "questions/guess.hpp"
#include "report/output.hpp"

namespace grundy {

void write_guesses(Output& out, const Game& game, const GuessAnswer& answer);
void write_guesses_json(Output& out, const Game& game, const GuessAnswer& answer);

}  // namespace grundy
