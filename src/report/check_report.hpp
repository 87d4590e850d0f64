#pragma once

#include "questions/check.hpp"
#include "report/output.hpp"

namespace grundy {

void write_check(Output& out, const Game& game, const CheckAnswer& answer);
void write_check_json(Output& out, const Game& game, const CheckAnswer& answer);

}  // namespace grundy
