#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "cli/line_reader.hpp"
#include "grundy/natural.hpp"

namespace grundy::cli {

/// The numbers on stdin, wherever their lines break.
class JudgeInput {
 public:
  explicit JudgeInput(Budget& budget) : lines_("-", budget) {}

  bool at_end();

  /// Throws BadInput at the end of the input. `what` names the number that was due.
  Natural next(std::string_view what);

  std::string place() const { return lines_.place(); }

 private:
  LineReader lines_;
  std::string line_;
  std::string_view rest_;
};

}  // namespace grundy::cli
