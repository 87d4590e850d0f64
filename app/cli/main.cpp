#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstring>

#include "cli/command_line.hpp"
#include "cli/failure.hpp"
#include "cli/limit_options.hpp"
#include "cli/progress_bar.hpp"
#include "grundy/error.hpp"

namespace grundy::cli {
namespace {

std::atomic<bool> ctrl_c_pressed = false;  // A signal handler can reach nothing but a global.

// The first Ctrl-C stops the work at its next check, and a second one kills the process.
void catch_ctrl_c() {
  struct sigaction action{};
  action.sa_handler = [](int) { ctrl_c_pressed = true; };
  action.sa_flags = SA_RESETHAND;
  sigaction(SIGINT, &action, nullptr);
}

void write_stdout(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) == text.size() && std::fflush(stdout) == 0)
    return;
  if (ctrl_c_pressed) throw Interrupted();
  throw IoError(fmt::format("cannot write the answer: {}", std::strerror(errno)));
}

Exit answer(const std::vector<std::string>& words, Output& out, ProgressBar& bar) {
  const std::array commands{solve_command(),  moves_command(), table_command(),
                            period_command(), judge_command(), games_command()};
  const Request request = parse_command_line(commands, words);
  if (request.command == nullptr) {
    out.write(request.help);
    return Exit::answered;
  }
  Limits limits = read_limits(request.arguments);
  limits.cancel = &ctrl_c_pressed;
  if (isatty(STDERR_FILENO) != 0 && !request.arguments.has("--quiet")) {
    limits.on_progress = [&bar](const Progress& progress) { bar.show(progress); };
  }
  Catalogue catalogue;
  Budget budget(std::move(limits));
  Solver solver(budget);
  return request.command->run({request.arguments, catalogue, solver, out});
}

Exit run(const std::vector<std::string>& words) {
  catch_ctrl_c();
  ProgressBar bar;
  Output out([&bar, on_terminal = isatty(STDOUT_FILENO) != 0](std::string_view text) {
    if (on_terminal) bar.erase();
    write_stdout(text);
  });
  Exit status = Exit::answered;
  try {
    status = answer(words, out, bar);
  } catch (const std::exception&) {
    if (std::ferror(stdout) != 0) throw;
    const Failure failure = current_failure();
    if (std::ranges::count(words, "--json") > 0) write_failure_json(out, failure);
    out.flush();  // The answers so far stand before the message.
    tell_user(failure.message);
    return failure.status;
  }
  out.flush();
  return status;
}

}  // namespace
}  // namespace grundy::cli

int main(int argc, char** argv) try {
  return static_cast<int>(grundy::cli::run({argv + 1, argv + argc}));
} catch (...) {  // Stdout itself has failed.
  const grundy::cli::Failure failure = grundy::cli::current_failure();
  grundy::cli::tell_user(failure.message);
  return static_cast<int>(failure.status);
}
