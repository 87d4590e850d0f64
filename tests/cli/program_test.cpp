#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "cli/shell.hpp"

namespace grundy::testing {
namespace {

using ::testing::HasSubstr;

void expect_prints(const std::string& command, const std::string& out) {
  const ShellResult result = shell(command);
  EXPECT_EQ(result.out, out) << command;
  EXPECT_EQ(result.err, "") << command;
  EXPECT_EQ(result.status, 0) << command;
}

void expect_fails(const std::string& command, int status, const std::string& message) {
  const ShellResult result = shell(command);
  EXPECT_EQ(result.status, status) << command;
  EXPECT_THAT(result.err, HasSubstr(message)) << command;
}

TEST(Program, AnswersInEachJudgesFormat) {
  expect_prints("echo 1 1 1 1 4 1 0 0 0 | grundy judge hdu1848", "Fibo\nNacci\n");
  expect_prints("echo 3 1 1 1 2 4 4 0 | grundy judge hdu1850", "3\n0\n");
  expect_prints("echo 3 5 2 2  2 1 4 2 0 2  1 1 1 1 3  0 | grundy judge snim", "LW\nW\n");
  expect_prints("echo 5 5 2 3 0 0 | grundy judge poj2348", "Stan wins\nOllie wins\n");
  expect_prints("echo 1 500 | grundy judge hdu6312", "Yes\nYes\n");
  expect_prints("echo 2 9 3 8 3 | grundy judge hdu1846", "first\nsecond\n");
  expect_prints("echo 2 5 1 5 2 | grundy judge hdu3951", "Case 1: first\nCase 2: second\n");
  expect_prints("echo 2 7 0 | grundy judge poj2484", "Alice\nBob\n");
  expect_prints("echo 165580140 267914295 2 2 | grundy judge poj1067", "0\n1\n");
  expect_prints("echo 6 9 3 | grundy judge cf197a", "First\n");
  expect_prints("echo 8 2 2 3 | grundy judge cses1729", "LWWWLLWW\n");
  expect_prints("echo 2 2 3 3 1 4 | grundy judge cses1730", "second\nfirst\n");
  expect_prints("echo 2 2 1 5 1 5 | grundy judge cses1098", "second\nfirst\n");
  expect_prints("echo 2 3 4 | grundy judge cses2207", "first\nsecond\n");
}

TEST(Program, ReadsJudgeInputAsItIsSaved) {
  expect_prints(R"(printf '\357\273\2771,1,1\r\n\r\n1\t4  1\r\n' | grundy judge HDU1848)",
                "Fibo\nNacci\n");
  expect_fails(R"(printf '1 1 1\n1 4\n\n' | grundy judge hdu1848)", 2, "line 2: the input ends");
  expect_fails(R"(printf '1 1 1\n1 x 1' | grundy judge hdu1848)", 2, "line 2: 'x' is not a number");
  expect_fails("echo 1 1 1 7 | grundy judge cses1730", 0, "goes on after its last case");
  expect_fails("grundy judge hdu1849", 2, "hdu1848");
}

TEST(Program, MessagesCannotCommandATerminal) {
  expect_fails(R"sh(f=$(printf 'a\033b.lua'); : > "$f"; grundy solve "$f:k" 3)sh", 2,
               R"(as in a\x1bb.lua)");
}

TEST(Program, PutsABadLinesErrorInItsPlace) {
  const ShellResult result = shell(
      R"(printf 'heap\r\n1,2\r\n\r\n2 x\n3 + kayles 3' > in; grundy solve nim --positions in --moves 0)");
  EXPECT_EQ(result.status, 2);
  EXPECT_THAT(result.out, ::testing::MatchesRegex("error: line 1: [^\n]*header row[^\n]*\n"
                                                  "first player wins; value 3\n"
                                                  "error: line 4: 'x'[^\n]*\n"
                                                  "second player wins; value 0\n"));
}

TEST(Program, WritesEveryTableFormat) {
  expect_prints("grundy table bash:2 --from 2 --to 3 --format plain", "2\n0\n");
  expect_prints("grundy table bash:2 --from 2 --to 3 --format csv", "n,value\n2,2\n3,0\n");
  expect_prints("grundy table bash:2 --to 3 --losing --format bfile | tail -n 2", "1 0\n2 3\n");
  expect_prints("grundy table wythoff --to 1 --format plain", "0 1\n1 2\n");
  expect_prints("grundy table wythoff --to 1 --format cpp | tail -n 4",
                "constexpr int grundy[2][2] = {\n    {0, 1},\n    {1, 2},\n};\n");
  expect_prints("grundy table wythoff --to 2 --losing --format csv", "a,b\n0,0\n1,2\n2,1\n");
  expect_prints("grundy table kayles --to 4 --summary --format plain",
                "0 1 0\n1 2 1\n2 1 2\n3 1 3\n");
}

TEST(Program, WritesValidJson) {
  const auto field = [](const std::string& arguments, const char* pointer) {
    const auto document = nlohmann::json::parse(shell("grundy " + arguments + " --json").out);
    return document.at(nlohmann::json::json_pointer(pointer)).dump();
  };
  EXPECT_EQ(field("solve nim 2^64 --explain", "/value"), R"("18446744073709551616")");
  EXPECT_EQ(field("solve nim 1@3", "/components/2/basis"), R"("theorem")");
  EXPECT_EQ(field("solve nim 1@1e9", "/components/0/copies"), R"("1000000000")");
  EXPECT_EQ(field("solve plate:1 5", "/winning_moves/0/replacement"), "null");
  EXPECT_EQ(field("moves 0.77 3", "/moves/1/replacement"), R"("0.77 1 1")");
  EXPECT_EQ(field("table wythoff --to 1", "/values"), "[[0,1],[1,2]]");
  EXPECT_EQ(field("table nim --from 1 --to 3 --losing", "/losing"), "[]");
  EXPECT_EQ(field("table nim --from 1 --to 2 --summary", "/first_at"), "[null,1,2]");
  EXPECT_EQ(field("table graph:examples/graphs/maze.txt", "/options"),
            "[[1,2,3],[0],[3,4],[],[5],[],[7],[6,4]]");
  EXPECT_EQ(field("guess sub:1,2 --to 99", "/guesses/0/text"), R"("  g(n) = n % 3\n")");
  EXPECT_EQ(field("guess sub:factorials --to 6000", "/false_pattern/fails_at"), R"("5050")");
  EXPECT_EQ(field("period 0.6 --to 1000", "/period"), "null");
  EXPECT_EQ(field("games", "/games/0/notation"), R"("nim")");
  EXPECT_EQ(field(R"x(solve nim "$(printf 'a\\\377')")x", "/error/kind"), R"("bad_input")");
  EXPECT_EQ(field("table sub:fib --to 1e9 --memory 1M", "/error/kind"), R"("out_of_reach")");
}

TEST(Program, NamesTheWinnersThatATableHasNoValueFor) {
  const ShellResult result = shell(R"(echo 'function legal(n) return n ~= 1 end
      function moves(n) if n == 2 then win() elseif n > 2 then move(n) end end' > r.lua
      grundy table r.lua --to 4 --json)");
  EXPECT_THAT(result.out, HasSubstr(R"([0,null,null,null,null],)"
                                    R"("null_winners":[null,"first","draw","draw"])"));
}

TEST(Program, ExitsWithTheStatusOfItsFailure) {
  expect_fails("grundy slove nim 3", 2, "did you mean solve");
  expect_fails("grundy solve nim 3 --explian", 2, "did you mean --explain?");
  expect_fails("grundy table nim --to -1", 2, "--to: '-1' is negative");
  expect_fails("grundy table nim 5", 2, "'5' is one word too many");
  expect_fails("grundy solve nim 3 --memory lots", 2, "'lots' is no size");
  expect_fails("grundy solve nim 3 --threads 0", 2, "--threads 0");
  expect_fails("grundy solve nim --positions absent", 2, "cannot open 'absent'");
  expect_fails("echo 3 | iconv -t UTF-16 | grundy solve nim --positions -", 2, "save it as UTF-8");
  expect_fails("grundy table graph:a,", 2, "ends in a comma");
  expect_fails("grundy nim 3 4 5", 2, "as in: grundy solve nim 3 4 5");
  expect_fails("grundy table kayles --to 9 --store -", 2, "name a file");
  expect_fails("grundy survey kayles --to 1e30 --out f", 2, "--to");
  expect_fails("grundy table nim --to 9 --json >&-", 1, "cannot write");
  expect_fails("grundy moves nim 1e100", 3, "limit of 1000000");
  expect_fails("grundy table sub:squares --to 1e9 --summary --time-limit 0.05", 3, "time limit");
}

TEST(Program, KeepsTheErrorApartFromAnAnswerCutShort) {
  const ShellResult result = shell("grundy solve nim 1@1e7 --json --time-limit 0.1 | tail -n 1");
  EXPECT_THAT(result.out, ::testing::StartsWith(R"({"error":{"kind":"out_of_time")"));
}

TEST(Program, NamesTheFixForALikelySlip) {
  expect_fails(
      "echo 'function moves(n) move(n + 1) end' >up.lua; grundy solve up.lua 0 --memory 9M", 3,
      "bound the moves");
  expect_fails("grundy check sub:1,3,4 --value 'n % 7 == 0'", 2, "use --losing");
}

TEST(Program, KeepsEachCommandApartFromItsSummary) {
  expect_prints("grundy --help | sed -n '/^Commands:/,/^$/p' | grep -Ev '^  [a-z]+  +[A-Z]'",
                "Commands:\n\n");
}

TEST(Program, StopsOnCtrlC) {
  // The first byte of the table shows that the work has begun.
  expect_fails(
      "mkfifo pipe; { head -c 1 >/dev/null; kill -INT $(cat pid); cat >/dev/null; } <pipe &\n"
      "sh -c 'echo $$ >pid; exec grundy table nim --to 1e11 --format plain >pipe'",
      130, "interrupted");
}

}  // namespace
}  // namespace grundy::testing
