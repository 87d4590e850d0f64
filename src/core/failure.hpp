#pragma once

#include <string>

namespace grundy {

/// An exception as the user meets it.
struct Failure {
  enum class Kind { bad_input, out_of_reach, out_of_time, interrupted, io, internal };

  Kind kind;
  std::string message;
};

/// Classifies the exception that is being handled.
Failure current_failure();

}  // namespace grundy
