// The server is a program of its own, grundy-serve: cpp-httplib loads OpenSSL, which would add to
// the time that every other command takes to start.

#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <filesystem>

#include "cli/command.hpp"
#include "grundy/error.hpp"

namespace grundy::cli {
namespace {

Exit run_serve(const Context& context) {
  if (!context.arguments.operands.empty()) {
    throw BadInput(fmt::format("{} is one word too many; choose the game on the page",
                               in_quotes(context.arguments.operands.front())));
  }
  std::error_code no_proc;  // The folder is then empty, and execvp searches the PATH.
  const auto folder = std::filesystem::read_symlink("/proc/self/exe", no_proc).parent_path();
  std::vector<std::string> words{folder / "grundy-serve"};
  for (const auto& [option, value] : context.arguments.options)
    words.push_back(fmt::format("{}={}", option, value));

  std::vector<char*> pointers(words.size() + 1);
  for (std::size_t i = 0; i < words.size(); ++i) pointers[i] = words[i].data();
  execvp(pointers[0], pointers.data());
  throw IoError(fmt::format("cannot start {}: {}; keep grundy-serve in the same folder as grundy",
                            printable(words[0]), std::strerror(errno)));
}

}  // namespace

Command serve_command() {
  return {.name = "serve",
          .summary = "A page on this machine, to play games and explore their values",
          .operands = "",
          .options = {{"--port", "N", "Listen on this port (default 8137); 0 takes a free one"}},
          .footer =
              R"(--time-limit (default 60) and --memory (default 1G at most) hold for each request.

Examples:
  grundy serve
  grundy serve --port 9000 --time-limit 600 --memory 4G)",
          .run = run_serve};
}

}  // namespace grundy::cli
