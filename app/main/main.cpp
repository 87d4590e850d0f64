#include "cli/program.hpp"

int main(int argc, char** argv) {
  return grundy::cli::run_program(grundy::cli::all_commands(), {argv + 1, argv + argc});
}
