#pragma once

#include "cli/command.hpp"
#include "grundy/limits.hpp"

namespace grundy::cli {

/// The time that an option gives, if any. Throws BadInput.
std::optional<double> read_seconds(const Arguments& arguments, std::string_view option);

/// Reads --threads, --time-limit and --memory. Throws BadInput.
Limits read_limits(const Arguments& arguments);

}  // namespace grundy::cli
