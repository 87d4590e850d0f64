// Run by the build: writes the man page and the shells' completions into the current folder.

#include <fstream>
#include <iostream>

#include "cli/program.hpp"
#include "manual/manual.hpp"

namespace {

void write_file(const char* name, const std::string& text) {
  std::ofstream file;
  file.exceptions(std::ios::failbit | std::ios::badbit);
  file.open(name);
  file << text << std::flush;
}

}  // namespace

int main() try {
  using namespace grundy::cli;
  const std::vector<Command> commands = all_commands();
  write_file("grundy.1", man_page(commands));
  write_file("grundy.bash", bash_completion(commands));
  write_file("_grundy", zsh_completion(commands));
  write_file("grundy.fish", fish_completion(commands));
} catch (const std::exception& error) {
  std::cerr << "cannot write the manual: " << error.what() << '\n';
  return 1;
}
