#pragma once

#include <span>
#include <string>

#include "cli/command.hpp"

namespace grundy::cli {

/// A command to run, or else help to print.
struct Request {
  const Command* command = nullptr;
  Arguments arguments;
  std::string help;
};

/// `words` are those after the program's name. Throws BadInput.
Request parse_command_line(std::span<const Command> commands, std::vector<std::string> words);

}  // namespace grundy::cli
