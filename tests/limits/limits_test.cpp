// Tries the limits of docs/limits.md on the program itself. Each line of the two text files beside
// this one is `status | words of the answer or the refusal | command`.

#include <gmock/gmock.h>

#include <sstream>

#include "cli/shell.hpp"
#include "core/text.hpp"

namespace grundy::testing {
namespace {

// A limit that no longer holds must fail the test, and not take the machine with it.
// AddressSanitizer reserves terabytes of addresses, and has a cap of its own.
constexpr std::string_view caps_of_a_limit_case = R"(
    ulimit -c 0; ulimit -t 120
    export ASAN_OPTIONS=hard_rss_limit_mb=4000
    (ulimit -v 4000000 && grundy --version) >/dev/null 2>&1 && ulimit -v 4000000
    rules() { echo "$1" >r.lua; }
    path() { awk -v n="$1" 'BEGIN { for (v = 1; v < n; v++) print v, v + 1 }' >g; }
)";

void try_limit_cases(std::string_view file) {
  std::istringstream lines(
      file_text(fmt::format("{}/tests/limits/{}", GRUNDY_SOURCE_FOLDER, file)));
  int tried = 0;
  for (std::string line; std::getline(lines, line);) {
    if (line.empty() || line.starts_with('#')) continue;
    const std::size_t words = line.find(" | ") + 3;
    const std::size_t command = line.find(" | ", words) + 3;
    const ShellResult result = shell(std::string(caps_of_a_limit_case) + line.substr(command));
    const int status = std::stoi(line);
    EXPECT_EQ(result.status, status) << line;
    EXPECT_THAT(status == 0 ? result.out : result.err,
                ::testing::HasSubstr(line.substr(words, command - 3 - words)))
        << line;
    if (status != 0) {
      EXPECT_THAT(result.err, ::testing::HasSubstr("; ")) << "No fix is named: " << line;
    }
    ++tried;
  }
  EXPECT_GT(tried, 0) << file;
}

TEST(StatedLimits, AnswersAtEach) { try_limit_cases("at.txt"); }

TEST(StatedLimits, RefusesWhatIsPastEach) { try_limit_cases("past.txt"); }

}  // namespace
}  // namespace grundy::testing
