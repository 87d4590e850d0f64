#pragma once

#include <filesystem>
#include <string>

namespace grundy::testing {

std::string file_text(const std::filesystem::path& path);

struct ShellResult {
  int status;
  std::string out;
  std::string err;
};

/// Runs a shell command in a folder that holds only examples/, with the program on the PATH as
/// `grundy`.
ShellResult shell(const std::string& command);

}  // namespace grundy::testing
