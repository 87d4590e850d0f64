#pragma once

#include <string_view>

#include "cli/command.hpp"
#include "core/failure.hpp"

namespace grundy::cli {

Exit exit_status(const Failure& failure);

/// Throws the exception that is being handled again, with `place` before its message.
[[noreturn]] void rethrow_at(std::string_view place);

/// Writes to stderr, over any progress bar.
void tell_user(std::string_view message);
inline void warn_user(std::string_view message) { tell_user(fmt::format("warning: {}", message)); }

/// Tells the user of the exception that is being handled, and returns the exit status.
inline int tell_current_failure() {
  const Failure failure = current_failure();
  tell_user(failure.message);
  return static_cast<int>(exit_status(failure));
}

}  // namespace grundy::cli
