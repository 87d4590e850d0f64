#pragma once

#include <span>
#include <string>

#include "cli/command.hpp"

namespace grundy::cli {

// All are written from the commands and the catalogue, so none can fall behind them.
std::string man_page(std::span<const Command> commands);
std::string bash_completion(std::span<const Command> commands);
std::string zsh_completion(std::span<const Command> commands);
std::string fish_completion(std::span<const Command> commands);

}  // namespace grundy::cli
