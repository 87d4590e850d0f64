// A family must answer as its members do when they are typed out, and leave other braces alone.

#include <gmock/gmock.h>

#include <random>

#include "core/text.hpp"
#include "games/families/family_game.hpp"
#include "grundy/session.hpp"
#include "support/plain_play.hpp"

namespace grundy::testing::of_families {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

const std::map<std::string, std::string> files{
    {"range.lua",
     "local p, q = param.p, param.q\n"
     "function legal(n) return 1 <= p and p <= q end\n"
     "function moves(n) for t = p, math.min(q, n) do move(n - t) end end"},
    {"part.lua", "function moves(n) for t = 1, n // param.k do move(n - t) end end"},
    {"power.lua",
     "local p = 1 while p < 9 do p = p * param.k end\n"
     "function moves(n) if n >= p then move(n - p) end end"},
    {"pass.lua", "function moves(n) move(n) if n >= param.k then move(n - param.k) end end"},
    {"turn.lua",
     "function legal(n, s) return s <= 1 end\n"
     "function moves(n, s) for t = 1, math.min(n, 1 + s) do split({n - t, 1 - s}, {t - 1, s}) "
     "end end"},
    {"list.lua", "function moves(a, ...) if a and a > 0 then move(a - 1, ...) end end"},
    {"a{n}.lua", "function moves(n) if n >= param.k then move(n - param.k) end end"},
    {"my {n}.txt", "a b\nb c\n"},
    {"set", "\xEF\xBB\xBF# amounts\r\n1, 4\r\n\r\n6..8\t11 # more\r\nsquares"},
    {"bad", "1\n2\n3-5\n"},
    {"blank", "# nothing\n"}};

Session session_with_files(Limits limits = {}, TextSink on_warning = {}) {
  const auto read_file = [](const std::string& path) {
    if (!files.contains(path)) throw BadInput("no file " + path);
    return files.at(path);
  };
  return Session(
      {.limits = std::move(limits), .read_file = read_file, .on_warning = std::move(on_warning)});
}

std::uint32_t value_as_typed(Session& session, const std::string& sum, Convention convention) try {
  return static_cast<std::uint32_t>(session.value(sum, {convention}).value.word());
} catch (const BadInput&) {
  return no_value;
}

using Typist = std::string (*)(int, int);

// A negative number is no position, so these need no tests of their own.
const std::vector<std::pair<std::string, Typist>> families_of_two{
    {"bash:{m} {n}", [](int m, int n) { return fmt::format("bash:{} {}", m, n); }},
    {"nim {a} {b - a} + kayles {2 * b}",
     [](int a, int b) { return fmt::format("nim {} {} + kayles {}", a, b - a, 2 * b); }},
    {"sub:{1,{k + 1}} 7@{c}", [](int k, int c) { return fmt::format("sub:1,{} 7@{}", k + 1, c); }},
    {"cram {r // 2}x{c}", [](int r, int c) { return fmt::format("cram {}x{}", r / 2, c); }},
    {"chomp {a},{b}", [](int a, int b) { return fmt::format("chomp {},{}", a, b); }},
    {"fibonacci-nim {a} {b}",
     [](int a, int b) { return fmt::format("fibonacci-nim {} {}", a, b); }},
    {"wythoff {a},{b}", [](int a, int b) { return fmt::format("wythoff {},{}", a, b); }},
    {"node-kayles:grid:1x{a + b}",
     [](int a, int b) { return fmt::format("node-kayles:grid:1x{}", a + b); }},
    {"range.lua:p={p},q={q} 9",
     [](int p, int q) { return fmt::format("range.lua:p={},q={} 9", p, q); }},
    {"range.lua:p=2,q={q} {n}",
     [](int q, int n) { return fmt::format("range.lua:p=2,q={} {}", q, n); }},
    {"turn.lua {n},{s}", [](int n, int s) { return fmt::format("turn.lua {},{}", n, s); }},
    {"turn.lua {n + m},1", [](int n, int m) { return fmt::format("turn.lua {},1", n + m); }},
    {"list.lua {a} 2 {b}", [](int a, int b) { return fmt::format("list.lua {} 2 {}", a, b); }},
    {"take:'k % 3 <= {r}' {n}", [](int r, int n) { return fmt::format("take:k%3<={} {}", r, n); }},
};

TEST(Families, HaveTheValuesOfTheirMembers) {
  constexpr int last = 5;
  for (const Convention convention : {Convention::normal, Convention::misere}) {
    for (const auto& [family, typed] : families_of_two) {
      Session session = session_with_files();
      std::vector<std::uint32_t> expected;
      for (int a = 0; a <= last; ++a) {
        for (int b = 0; b <= last; ++b)
          expected.push_back(value_as_typed(session, typed(a, b), convention));
      }
      EXPECT_EQ(session_with_files().table(family, 0, last, {convention}), expected) << family;
    }
  }
}

TEST(Families, HaveTheMovesOfTheirMembers) {
  for (const auto& [notation, typed] : families_of_two) {
    Workbench bench;
    bench.files = files;
    const Game& family = bench.catalogue.game(notation);
    for (int i = 0; i < 25; ++i) {
      const Position numbers{i / 5, i % 5};
      if (!family.is_legal(numbers)) continue;
      EXPECT_EQ(bench.solver.value_under_convention(family, numbers).value,
                bench.plain.value(family, numbers))
          << notation << " at " << i;
    }
  }
}

TEST(Families, FreeTheirMembersWhenMemoryIsShort) {
  const std::string family = "range.lua:p={p},q={q} 20";
  EXPECT_EQ(session_with_files({.memory = 2 << 20}).table(family, 1, 16),
            session_with_files().table("sub:{p}..{q} 20", 1, 16));
}

TEST(Families, GoWhereverAGameDoes) {
  Session session = session_with_files();
  EXPECT_EQ(session.count("range.lua:p={p},q={q} 3", 0, 4).total, 10);
  EXPECT_THAT(session.losing("wythoff {n},{2 * n - 1}", 0, 9),
              ElementsAre(Position{3}, Position{4}));
  EXPECT_EQ(session.period("cram 2x{n}", {.last = 60}).seen->period, 2);
  EXPECT_FALSE(session.check("bash:{m} {n}", {About::value, "n % (m + 1)"}, {20}).counterexample);
  EXPECT_TRUE(session.check("bash:{m} {n}", {About::value, "m % (n + 1)"}, {20}).counterexample);
  const std::vector<Natural> numbers{3, 6};
  EXPECT_EQ(session.value(SumView("bash:{m} {n}", numbers)).value, 2);
}

TEST(Families, ComputeTheirHolesExactly) {
  const auto heap = [](const std::string& hole, const char* n) {
    return Session().solve("nim " + hole, {.at = {{"n", Natural::parse(n)}}}).value;
  };
  EXPECT_EQ(heap("{n * n + 1}", "1e30"), Natural::parse("1e60+1"));
  EXPECT_EQ(heap("{2^n - 1}", "100"), Natural::parse("2^100-1"));
  EXPECT_EQ(heap("{(n - 9) // 2 + 1e3}", "2"), 996);
  EXPECT_EQ(heap("{(n - 9) % 4}", "2"), 1);
  EXPECT_EQ(heap("{max(n - 9, -3) - -5}", "2"), 2);
  EXPECT_EQ(heap("{isqrt(n) ~ (1 << 2)}", "50"), 3);
  EXPECT_EQ(Session().solve("chomp {a},{b}", {.moves = 0, .at = {{"a", 201}, {"b", 200}}}).winner,
            Winner::second);
}

TEST(Families, ShowTheirStructure) {
  Workbench bench;
  bench.files = files;
  const FamilyGame& family = *bench.catalogue.family("range.lua:p=2,q={k + 1} {n}");
  EXPECT_THAT(family.traits().number_names, ElementsAre("k", "n"));
  EXPECT_EQ(family.terms()[0].parameters.size(), 1);
  EXPECT_EQ(family.terms()[0].parameters.at("q"), Expression::variable(0) + 1);
  EXPECT_THAT(family.terms()[0].layout, ElementsAre(ElementsAre(Expression::variable(1))));
  EXPECT_TRUE(family.is_parameter(0) && !family.is_parameter(1) && family.is_closed());
  for (const char* const open :
       {"turn.lua {n},1", "turn.lua {n},{n}", "bash:{n} {n}", "nim {a} {b}"})
    EXPECT_FALSE(bench.catalogue.family(open)->is_closed()) << open;
}

TEST(Families, SkipAParameterThatTheRulesWereNotWrittenFor) {
  std::vector<std::string> warnings;
  Session session =
      session_with_files({}, [&](std::string_view text) { warnings.emplace_back(text); });
  EXPECT_THAT(session.table("part.lua:k={k} 4", 0, 2), ElementsAre(no_value, 4, 2));
  EXPECT_THAT(warnings, ElementsAre(AllOf(HasSubstr("k=0"), HasSubstr("divide by zero"))));
  EXPECT_THAT(session.table("power.lua:k={k} 9", 0, 3), ElementsAre(no_value, no_value, 0, 1));
  EXPECT_EQ(session.count("pass.lua:k={k} 4", 0, 2).drawn, 3);
}

TEST(Families, LeaveOtherBracesAlone) {
  Session session = session_with_files();
  EXPECT_EQ(session.table("sub:{fib}", 0, 30), session.table("sub:fib", 0, 30));
  EXPECT_EQ(session.table("sub:{fib} {n}", 0, 30), session.table("sub:fib", 0, 30));
  for (const char* const game :
       {"take:({[2]=true})[k]==true", "take:k == 2 and #{n} == 1", "take:k==#{n,k}",
        "take:(function(x)return(#{x,x})end)(0)==k", "a{n}.lua:k=2", "a{n}.lua:k=2 {m}"})
    EXPECT_EQ(session.table(game, 0, 9), session.table("sub:2", 0, 9)) << game;
  EXPECT_EQ(session.describe("graph:my {n}.txt").vertices, 3);
  EXPECT_EQ(session.value("nim {3, 4, 1e1}").value, 13);
}

TEST(Families, NameTheFixForASlip) {
  Session session = session_with_files();
  for (const auto& [family, fix] : std::vector<std::pair<std::string, std::string>>{
           {"nim {n +}", "'{n+}' is no hole"},
           {"nim {2n}", "{2 * n + 1}"},
           {"nim {n / 2}", "divide with //"},
           {"nim {n > 2}", "whole numbers"},
           {"nim {n", "stays open"},
           {"nim {-1 - n}", "below 0"},
           {"bash:{m}", "needs a position"},
           {"bsh:{m} 3", "did you mean bash"},
           {"lost.lua:k={k} 3", "no file lost.lua"},
           {"range.lua:p={p} 3", "param.q was not given"},
           {"turn.lua {n}", "has 2 numbers"},
           {"take:k <= {m} {n}", "quotes round a condition"},
           {"nim {a} {b} {c} {d} {e} {f} {g}", "at most 6"}}) {
    EXPECT_THAT([&] { session.table(family, 0, 3); }, ThrowsMessage<BadInput>(HasSubstr(fix)));
  }
  const auto solving = [&](const char* sum, std::map<std::string, Natural> at) {
    return [&session, sum, at = std::move(at)] { session.solve(sum, {.at = at}); };
  };
  EXPECT_THAT(solving("bash:{m} {n}", {}), ThrowsMessage<BadInput>(HasSubstr("--at m=5,n=5")));
  EXPECT_THAT(solving("nim {n} {m}", {{"n", 3}}),
              ThrowsMessage<BadInput>(HasSubstr("value for m")));
  EXPECT_THAT(solving("nim {n}", {{"k", 3}}), ThrowsMessage<BadInput>(HasSubstr("give n")));
  EXPECT_THAT(solving("nim 3", {{"n", 3}}), ThrowsMessage<BadInput>(HasSubstr("has none")));
  EXPECT_THAT(solving("nim {n - 1}", {{"n", 0}}), ThrowsMessage<BadInput>(HasSubstr("at n=0")));
}

TEST(SetFiles, AreReadAsPeopleSaveThem) {
  Session session = session_with_files();
  for (const std::string game : {"sub:", "allbut:"}) {
    EXPECT_EQ(session.table(game + "@set", 0, 200),
              session.table(game + "6..8,11,squares", 0, 200));
    EXPECT_THAT([&] { session.describe(game + "@bad"); },
                ThrowsMessage<BadInput>(HasSubstr("'bad', line 3: '3-5'")));
    EXPECT_THAT([&] { session.describe(game + "@blank"); },
                ThrowsMessage<BadInput>(HasSubstr("holds no amount")));
  }
  EXPECT_EQ(session.solve("sub:@set 3").winning_moves.at(0).replacement, "sub:@set 2");
}

// A mention of n changes no move, and has the condition asked at every heap.
TEST(ConditionsOnTheAmount, AnswerAsTheSearchDoes) {
  std::mt19937 random(15);
  for (int turn = 0; turn < 20; ++turn) {
    const std::string condition = fmt::format("(k*k+{})%{}<{}~=(k>{})", random() % 9,
                                              2 + random() % 30, random() % 6, random() % 600);
    const std::string by_kernel = "take:" + condition;
    const std::string by_search = "take:(n>0)and(" + condition + ")";
    Session session;
    for (const unsigned last : {3U, 100U, 400U})
      ASSERT_EQ(session.table(by_kernel, 0, last), session.table(by_search, 0, last)) << condition;
    const std::string heaps = fmt::format("{} {}", random() % 400, random() % 40);
    const auto texts = [&](const std::string& game) {
      std::vector<std::string> all;
      for (const auto& move : session.solve(game, heaps, {.moves = 1000}).winning_moves)
        all.push_back(move.text);
      for (const auto& listed : session.moves(SumView(game, heaps)).moves)
        all.push_back(listed.move.text);
      return all;
    };
    EXPECT_EQ(texts(by_kernel), texts(by_search)) << condition;
  }
}

TEST(Families, AreSampledThoughALargeMemberCannotBeSetUp) {
  EXPECT_GE(Session().study("clobber 2x{n}").computed_to, 7U);
}

TEST(FamiliesWithoutMoves, AreRefusedByGuess) {
  EXPECT_THAT([] { Session().guess("plate:2 5x{n}"); },
              ThrowsMessage<OutOfReach>(HasSubstr("cannot be listed")));
}

TEST(ConditionsOnTheAmount, FailOnlyAtAnAmountThatIsNeeded) {
  Session session;
  EXPECT_EQ(session.value("take:9//(100-k)>=0 99").value, 99);
  EXPECT_THAT([&] { session.value("take:9//(100-k)>=0 100"); },
              ThrowsMessage<BadInput>(AllOf(HasSubstr("k = 100"), HasSubstr("divide by zero"))));
}

}  // namespace
}  // namespace grundy::testing::of_families
