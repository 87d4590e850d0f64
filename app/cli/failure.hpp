#pragma once

#include <string>
#include <string_view>

#include "cli/command.hpp"

namespace grundy::cli {

/// An exception as the user meets it.
struct Failure {
  Exit status;
  std::string_view kind;
  std::string message;
};

/// Classifies the exception that is being handled.
Failure current_failure();

/// Throws the exception that is being handled again, with `place` before its message.
[[noreturn]] void rethrow_at(std::string_view place);

void write_failure_json(Output& out, const Failure& failure);

/// Writes to stderr, over any progress bar.
void tell_user(std::string_view message);
inline void warn_user(std::string_view message) { tell_user(fmt::format("warning: {}", message)); }

/// Tells the user of the exception that is being handled, and returns the exit status.
inline int tell_current_failure() {
  const Failure failure = current_failure();
  tell_user(failure.message);
  return static_cast<int>(failure.status);
}

}  // namespace grundy::cli
