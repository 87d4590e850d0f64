#include "cli/shell.hpp"

#include <sys/wait.h>
#include <unistd.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>

#include "core/text.hpp"

namespace grundy::testing {

std::string file_text(const std::filesystem::path& path) {
  std::ostringstream text;
  text << std::ifstream(path).rdbuf();
  return text.str();
}

ShellResult shell(const std::string& command) {
  const auto folder =
      std::filesystem::temp_directory_path() / fmt::format("grundy-test-{}", getpid());
  std::filesystem::create_directories(folder);
  std::filesystem::create_directory_symlink(GRUNDY_SOURCE_FOLDER "/examples", folder / "examples");
  const int status = std::system(
      fmt::format("cd {} && PATH={}:$PATH && (\n{}\n) </dev/null >.out 2>.err",
                  shell_word(folder.string()), shell_word(GRUNDY_PROGRAM_FOLDER), command)
          .c_str());
  ShellResult result{WEXITSTATUS(status), file_text(folder / ".out"), file_text(folder / ".err")};
  std::filesystem::remove_all(folder);
  return result;
}

}  // namespace grundy::testing
