#pragma once

#include "cli/command.hpp"
#include "grundy/limits.hpp"

namespace grundy::cli {

/// Reads --threads, --time-limit and --memory. Throws BadInput.
Limits read_limits(const Arguments& arguments);

}  // namespace grundy::cli
