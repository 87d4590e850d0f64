#include <gmock/gmock.h>

#include <filesystem>
#include <set>

#include "core/primes.hpp"
#include "core/text.hpp"
#include "grundy/grundy.hpp"
#include "questions/moves.hpp"
#include "questions/solve.hpp"
#include "script/lua_formula.hpp"
#include "support/plain_play.hpp"

namespace grundy::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

Solution solve_script(const std::string& source, const std::string& positions = "5",
                      Limits limits = {}) {
  Budget budget(std::move(limits));
  Catalogue catalogue({budget, [&](const std::string&, Budget&) { return source; }});
  Solver solver(budget);
  return solve(solver, catalogue.sum("r.lua " + positions), 10);
}

std::int64_t formula_value(const std::string& text) {
  Budget budget;
  return LuaFormula(text, {{"n"}}, budget).integer({{12}});
}

// The samples of the problems that the files name, and one known rule for any-subset.
TEST(RuleFiles, TheExamplesAnswerTheirSamples) {
  constexpr auto first = Winner::first;
  constexpr auto second = Winner::second;
  const std::string berzerk = "berzerk.lua:n=5,a=12,b=14 ";
  const std::vector<std::pair<std::string, Winner>> samples{
      {"halve.lua 63", second},
      {"halve.lua 10 11 12", first},
      {"one-two-or-k.lua:k=3 3", first},
      {"one-two-or-k.lua:k=4 3", second},
      {"cows.lua:k=1 3 4", first},
      {"cows.lua:k=2 3", second},
      {"boxes.lua 2,0 3,3 6,2", first},
      {"boxes.lua 6,3 6,3", second},
      {"cutting.lua 3,2", second},
      {"cutting.lua 4,2", first},
      {"row-ends.lua 3 1 9 4", second},
      {"row-ends.lua 3 4", first},
      {"leftmost.lua 2 1 1", first},
      {"leftmost.lua 3 2 @2", second},
      {"sliding-coins.lua 1 2 3", second},
      {"sliding-coins.lua 1 5 6 7 9 12 14 17", first},
      {"any-subset.lua 2 4 2", second},
      {"any-subset.lua 2 3 2", first},
      {"candies.lua 1 2 1", first},
      {"candies.lua 1 2 3", second},
      {berzerk + "2,0", second},
      {berzerk + "3,0", first},
      {berzerk + "5,0", Winner::draw},
      {berzerk + "2,1", Winner::draw},
      {berzerk + "5,1", first}};
  std::set<std::string> tested;
  for (const auto& [sum, winner] : samples) {
    Workbench bench;
    Solver solver(bench.budget,
                  sum.starts_with("candies") ? Convention::misere : Convention::normal);
    const Sum parsed = bench.catalogue.sum("examples/rules/" + sum);
    const Solution solution = solve(solver, parsed, 3);
    EXPECT_EQ(solution.winner, winner) << sum;
    for (const DescribedMove& move : solution.winning_moves) {
      const Move left{move.replacement == "" ? Sum() : bench.catalogue.sum(*move.replacement)};
      EXPECT_EQ(winner_by(solver, parsed, move.component.word(), left), first) << sum;
    }
    tested.insert(sum.substr(0, sum.find(".lua") + 4));
  }
  for (const auto& file :
       std::filesystem::directory_iterator(GRUNDY_SOURCE_FOLDER "/examples/rules")) {
    EXPECT_TRUE(tested.contains(file.path().filename())) << file;
  }
}

TEST(RuleFiles, AgreeWithPlainMex) {
  expect_heaps_hold("examples/rules/cows.lua:k=3", 0, 40);
  expect_heaps_hold("examples/rules/halve.lua", 130, 135);
  expect_heaps_hold("take:'is_prime(k) or k == n // 2'", 0, 40);
  EXPECT_EQ(table("take:isqrt(k)*isqrt(k)==k", 0, 200), table("sub:squares", 0, 200));
}

TEST(RuleFiles, AreNotCalledFromInsideThemselves) {
  const std::string global_counter =
      "\xEF\xBB\xBF"
      "function moves(n)\r\n k = 0 while k < n do move(k) k = k + 1 end end";
  EXPECT_EQ(solve_script(global_counter, "100 + nim 70").winning_moves.at(0).replacement,
            "r.lua 70");
  const std::string memo =
      "function moves(n) seen = seen or {} if n > 0 then move(n // 2 * 1.0) end end";
  EXPECT_EQ(solve_script(memo).value, Natural(1));
}

TEST(RuleFiles, ErrorsNameTheFileTheLineThePositionAndTheFix) {
  for (const auto& [body, message] : std::vector<std::pair<std::string, std::string>>{
           {"move(n - 3)", "at position '2': 'r.lua', line 2: a move leads to the number -1"},
           {"move(n / 2)",
            "line 2: a number of the move is 2.5, which is no exact integer; divide with //"},
           {"move(2^60)", "no exact integer"},
           {"move('3')", "is a string"},
           {"move(1, 2)", "split(a, b)"},
           {"move({1})", "table.unpack"},
           {"split(copies(-1, 0))", "-1 copies"},
           {"split(copies(2, copies(2, 0)))", "copies holds copies"},
           {"if n != 0 then end", "line 2: 'then' expected near '!'; Lua writes != as ~="},
           {"if n == m then end", "'m' is not defined"},
           {"move(min(n, 0))", "write math.min"},
           {"move(param.k)", "r.lua:k=3"},
           {"move(n // 0)", "test the divisor"},
           {"move(n % 0)", "test the divisor"},
           {"move(n + {})", "at position '5': 'r.lua', line 2: attempt to perform arithmetic"},
           {"move(pow(10, 19))", "past 2^63"},
           {"divisors(0)", "must be 1 or more"},
           {"moves(n)", "too deep"},
           {"return n - 1", "returns a value"},
           {"for d in divisors(n) do end", "ipairs"},
           {"end function legal(a, b)", "same parameters"},
           {"end move(1) function f()", "outside the function moves"},
           {"end function legal(n) return n % 2", "true or false"},
           {"end moves = 3 do", "no function moves"}}) {
    EXPECT_THAT([&] { solve_script("function moves(n)\n" + body + "\nend"); },
                ThrowsMessage<BadInput>(HasSubstr(message)))
        << body;
  }
}

TEST(RuleFiles, ListsDoNotJoinInSilence) {
  EXPECT_THROW(solve_script("function moves(...) end", "(1,2) (3,4)"), BadInput);
  EXPECT_THROW(solve("turtles [1] [2]"), BadInput);
  EXPECT_EQ(solve_script("function moves(...) return 0 end", "[1, 2]@3").components[0].copies, 3);
}

TEST(RuleFiles, ReachNothingOutside) {
  for (const char* use :
       {"io.read()", "os.time()", "load('')", "require('x')", "dofile('x')", "pcall(f)",
        "setmetatable({}, {})", "x = _G", "('x'):rep(9)", "('x'):find('x')", "string.dump(moves)",
        "math.random()", "table.move({}, 1, 9, 1)", "coroutine.wrap(moves)"}) {
    EXPECT_THROW(solve_script(fmt::format("function moves(n) ;{} end", use)), BadInput) << use;
  }
  EXPECT_THROW(solve_script("\x1bLua"), BadInput);
}

TEST(RuleFiles, StopAtTheLimits) {
  EXPECT_THROW(solve_script("while true do end", "5", {.seconds = 0.01}), OutOfTime);
  const std::atomic<bool> cancel = true;
  EXPECT_THROW(solve_script("function moves(n) repeat until false end", "5", {.cancel = &cancel}),
               Interrupted);
  EXPECT_THROW(solve_script("function moves(n) local s = 'x' while true do s = s .. s end end", "5",
                            {.memory = 1 << 22}),
               OutOfReach);
  EXPECT_THROW(solve("take:k==1 1e18"), OutOfReach);
}

TEST(Formulas, RefuseHabitsThatLuaWouldMisread) {
  for (const char* text :
       {"n ^ 1", "n % 2 and 1 or 0", "not n % 2 == 0 and 1 or 0", "not (n & 1) and 1 or 0",
        "n or 1", "n != 1", "n--1", "1) + (2", "n / 5", "n > 3", "N", ""}) {
    EXPECT_THROW(formula_value(text), BadInput) << text;
  }
  EXPECT_EQ(formula_value("n < 3 and 1 or (n > 5 and not (n == 7)) and n ~ 5 or 0"), 9);
  EXPECT_THAT([] { solve("take:n%k 5"); }, ThrowsMessage<BadInput>(HasSubstr("true or false")));
}

TEST(Formulas, HaveTheHelpers) {
  EXPECT_EQ(formula_value("gcd(n, -18) + gcd(0, 0)"), 6);
  EXPECT_EQ(formula_value("isqrt(math.maxinteger)"), 3'037'000'499);
  EXPECT_EQ(formula_value("popcount(n) + pow(-1, 999) + pow(3, 4)"), 82);
  EXPECT_EQ(formula_value("#divisors(897612484786617600)"), 103'680);
  EXPECT_EQ(formula_value("prime_factors(1000000007 * 998244353)[1]"), 998'244'353);
  EXPECT_EQ(formula_value("sorted({n, -3, 5})[1]"), -3);
}

TEST(Primes, AgreeWithTrialDivision) {
  for (const std::uint64_t start : {1, 1031 * 1031 - 200, 1031 * 1033 * 2 - 50}) {
    for (std::uint64_t number = start; number < start + 400; ++number) {
      std::set<std::uint64_t> plain;
      for (std::uint64_t d = 1; d * d <= number; ++d) {
        if (number % d == 0) plain.insert({d, number / d});
      }
      ASSERT_EQ(divisors_of(number), std::vector(plain.begin(), plain.end()));
      ASSERT_EQ(is_prime(number), plain.size() == 2);
    }
  }
  EXPECT_EQ(prime_factors(3'215'031'751), (std::vector<std::uint64_t>{151, 751, 28'351}));
  EXPECT_FALSE(is_prime(3'215'031'751));
  EXPECT_TRUE(is_prime((1ULL << 61) - 1));
}

}  // namespace
}  // namespace grundy::testing
