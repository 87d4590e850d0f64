#pragma once

#include "questions/long_runs/verify.hpp"
#include "report/output.hpp"

namespace grundy {

void write_verification(Output& out, const Verification& result);
void write_verification_json(Output& out, const Verification& result);

}  // namespace grundy
