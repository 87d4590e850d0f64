#pragma once

#include <stdexcept>
#include <string>

namespace grundy {

/// What Grundy throws. `what()` names the cause and, where there is one, the fix.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The notation, a file or an option is wrong.
class BadInput : public Error {
 public:
  using Error::Error;
};

/// The question is sound, but its answer lies beyond a limit of size or memory, or beyond what is
/// known.
class OutOfReach : public Error {
 public:
  using Error::Error;
};

/// `Limits::seconds` have passed.
class OutOfTime : public Error {
 public:
  using Error::Error;
};

/// `Limits::cancel` was set.
class Interrupted : public Error {
 public:
  Interrupted() : Error("interrupted") {}
};

/// Reading or writing failed.
class IoError : public Error {
 public:
  using Error::Error;
};

}  // namespace grundy
