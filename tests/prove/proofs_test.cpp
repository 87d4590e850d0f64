// Proofs against runs of the rules themselves. GRUNDY_PROOF_GAMES sets how many games are drawn.

#include <gmock/gmock.h>

#include <cstdlib>
#include <random>

#include "core/text.hpp"
#include "engine/proofs.hpp"
#include "engine/solver.hpp"
#include "games/catalogue.hpp"
#include "grundy/grundy.hpp"
#include "guess/sampling.hpp"
#include "prove/prover.hpp"

namespace grundy::prove {
namespace {

using ::testing::HasSubstr;

constexpr std::string_view wythoff_rules = R"(function moves(a, b)
  for k = 1, a do move(a - k, b) end
  for k = 1, b do move(a, b - k) end
  for k = 1, math.min(a, b) do move(a - k, b - k) end
end)";
constexpr std::string_view lasker_rules = R"(function moves(n)
  for left = 0, n - 1 do move(left) end
  for a = 1, n // 2 do split(a, n - a) end
end)";
constexpr std::string_view transfer_rules = R"(function moves(a, b)
  for i = 1, a // 2 do move(a - 2 * i, b + i) end
  for i = 1, b // 2 do move(a + i, b - 2 * i) end
end)";

/// Its file r.lua holds these rules.
Session session_with(std::string_view rules) {
  SessionOptions options;
  options.read_file = [text = std::string(rules)](const std::string&) { return text; };
  return Session(std::move(options));
}

ProofAnswer proof_of(std::string_view rules, About about, const std::string& formula) {
  return session_with(rules).prove("r.lua", Claim{about, formula});
}

std::string refuted_at(const ProofAnswer& answer) {
  return answer.counterexample ? answer.counterexample->position.text : answer.reason;
}

std::uint64_t games_drawn() {
  const char* const count = std::getenv("GRUNDY_PROOF_GAMES");
  return count != nullptr ? std::strtoull(count, nullptr, 10) : 40;
}

/// A heap beside a small number, with moves of every kind.
std::string random_rules(std::mt19937_64& random, bool is_misere) {
  const auto below = [&](unsigned bound) { return random() % bound; };
  std::string text =
      fmt::format("function legal(a, b) return b <= {} end\nfunction moves(a, b)\n", 1 + below(2));
  for (auto count = 1 + below(3); count-- > 0;) {
    const auto size = 1 + below(3);
    const std::array<std::string, 8> calls{
        fmt::format("if a >= {0} then move(a - {0}, b) end", size),
        fmt::format("for k = 1, math.min(a, {}) do move(a - k, k % 2) end", size),
        fmt::format("for k = {}, a, 2 do move(a - k, b) end", size),
        fmt::format("if b > 0 then move(a + {}, b - 1) end", size - 1),
        fmt::format("if a % {} == 1 then move() end", size + 1),
        fmt::format("if a > {} and a & 1 == b then move(a // 2, 0) end", size),
        fmt::format("if a % {} == 2 and b == 0 then win() end", size + 3),
        fmt::format("if a > {0} then split({{a - {0}, b}}, {{1, 0}}) end", size)};
    text += calls[below(is_misere ? 6 : 8)] + '\n';
  }
  return text + "end";
}

void expect_same_moves(Solver& solver, Theorem& theorem, const Component& from) {
  std::vector<Move> expected;
  from.game->moves(from.position, [&](const Move& move) {
    if (move.wins_at_once || solver.theory(*from.game).value(move.leaves) == GeneralValue())
      expected.push_back(move);
    return true;
  });
  MoveTally tally(1000);
  theorem.moves_to(from, Natural(0), tally);
  if (!tally.total()) return;
  EXPECT_EQ(*tally.total(), expected.size());
  EXPECT_TRUE(std::ranges::is_permutation(tally.listed(), expected));
}

TEST(Proofs, OfRandomGamesAgreeWithTheirValuesAndMoves) {
  std::uint64_t proved = 0;
  for (std::uint64_t seed = 0; seed < games_drawn(); ++seed) {
    std::mt19937_64 random(seed);
    const Convention convention = seed % 4 == 0 ? Convention::misere : Convention::normal;
    const std::string rules = random_rules(random, convention == Convention::misere);
    SCOPED_TRACE(rules);
    Budget budget;
    Catalogue catalogue({budget, [&](const std::string&, Budget&) { return std::string(rules); }});
    const Game& game = catalogue.game("r.lua");
    Solver solver(budget, convention);
    Prover* const prover = solver.proofs().prover_within(game, convention, 500'000);
    Theorem* const theorem = prover != nullptr ? prover->search_best(300'000) : nullptr;
    if (theorem == nullptr) continue;
    ++proved;
    visit_small_positions(
        solver, game, About::value, 150, [&](const Position& at, const GeneralValue& truth) {
          const Theorem::Finding found = theorem->at(at).value();
          EXPECT_EQ(found.wins_at_once, !truth.is_finite());
          const bool has_value =
              truth.is_finite() && (theorem->about() == About::value || truth.value == 0);
          EXPECT_EQ(found.value, has_value ? std::optional(truth.value.word()) : std::nullopt);
          if (at[0] % 37 == 3) expect_same_moves(solver, *theorem, {&game, at});
          return !::testing::Test::HasFailure();
        });
  }
  EXPECT_GE(2 * proved, games_drawn());
}

// Taking up to m stones has the values n % (m + 1). One more move, at one heap, keeps the value
// there.
TEST(Proofs, FindAnExceptionHoweverFarItIsPlanted) {
  for (std::uint64_t seed = 0; seed < games_drawn(); ++seed) {
    std::mt19937_64 random(seed);
    const std::uint64_t period = 2 + random() % 5;
    const std::uint64_t shift = 4 + random() % 55;
    const std::uint64_t heap = period * (1 + (random() >> shift >> 1));
    const std::string rules = fmt::format(
        "function moves(n) for k = 1, math.min(n, {}) do move(n - k) end\n"
        "if n == {} then move(n - {}) end end",
        period - 1, heap, period);
    const bool is_of_values = seed % 2 == 0;
    const ProofAnswer answer =
        proof_of(rules, is_of_values ? About::value : About::losing,
                 fmt::format("n % {}{}", period, is_of_values ? "" : " == 0"));
    ASSERT_EQ(refuted_at(answer), std::to_string(heap)) << rules;
    EXPECT_TRUE(answer.is_least);
    EXPECT_EQ(answer.counterexample->winner, Winner::first);
    EXPECT_EQ(answer.counterexample->option_count, period);
  }
}

TEST(Proofs, GiveTheLeastCounterexampleWhereMovesRaiseNumbers) {
  // 1000002,1000000 can move to the false exception, and so fails before it, but is right.
  const ProofAnswer answer = proof_of(
      transfer_rules, About::losing,
      "math.abs(a - b) <= 1 and not (a == 1000000 and b == 1000001) or a == 1 and b == 1000004");
  EXPECT_EQ(refuted_at(answer), "1000000,1000001");
  EXPECT_TRUE(answer.is_least);
  const std::string rules = "function moves(a, b) if a > 0 then move(a - 1, b + 1) end end";
  EXPECT_EQ(refuted_at(proof_of(rules, About::value, "b == 2000000 and a < 5 and 7 or a % 2")),
            "0,2000000");
}

TEST(Proofs, TakeLargeDivisorsWhereThoseOnlyCutARangeOrMaskDigits) {
  const std::string rules = "function moves(n) if n > 0 then move(n - 1) end end";
  EXPECT_EQ(refuted_at(proof_of(rules, About::losing, "n % 2 == 0 and 3 > n // 1000000000000")),
            "3000000000000");
  EXPECT_EQ(
      refuted_at(proof_of(rules, About::losing, "n % 2 == 0 or n % (1 << 40) == 1 << 39 | 1")),
      "549755813889");
}

TEST(Proofs, GiveNoCounterexampleAtWhichTheFormulaIsRight) {
  const std::string rules = "function moves(n) for k = 1, math.min(n, 3) do move(n - k) end end";
  EXPECT_THAT(refuted_at(proof_of(rules, About::losing, "(n - 4) >> 1 & 1 == 0 and n % 2 == 0")),
              HasSubstr("the formula is right"));
  EXPECT_THAT(refuted_at(proof_of(rules, About::value, "n % 4 + ((3000000 - n) >> 63) * 0")),
              HasSubstr("the formula is right"));
}

TEST(Proofs, AreNotGivenWherePlayMayNotEnd) {
  for (const char* const rules :
       {"function moves(n) if n % 2 == 1 then move(n - 1) elseif n > 0 then move(n + 1) end end",
        "function moves(n) if n % 2 == 1 then move(n - 1) end\n"
        "if n == 1000000000000 then move(n + 1) end end"}) {
    EXPECT_FALSE(proof_of(rules, About::losing, "n % 2 == 0").is_proved()) << rules;
  }
}

TEST(Proofs, FollowPlayOutOfTheLegalPositions) {
  const std::string rules =
      "function legal(n) return n % 2 == 0 end function moves(n) if n > 0 then move(n - 1) end end";
  EXPECT_TRUE(proof_of(rules, About::losing, "true").is_proved());
  EXPECT_EQ(refuted_at(proof_of(rules, About::losing, "n ~= 7000000")), "7000000");
}

TEST(Proofs, StopShortOfAnErrorAndOfWrappedIntegers) {
  const std::string take_one = "if n > 0 then move(n - 1) end end";
  EXPECT_THAT([] { proof_of("function moves(n) move(n - 1) end", About::value, "n % 2"); },
              ::testing::ThrowsMessage<BadInput>(HasSubstr("line 1")));
  EXPECT_EQ(proof_of("function moves(n) assert(n <= 5000000000) " + take_one, About::value, "n % 2")
                .proved_to,
            5'000'000'000);
  const ProofAnswer wrapping = proof_of("function moves(n) " + take_one, About::value, "3 * n % 2");
  EXPECT_THAT(wrapping.proved_to.value_or(0),
              ::testing::AllOf(::testing::Gt(1e18), ::testing::Le(INT64_MAX / 3)));
}

TEST(Proofs, BoundEvenTheMovesThatLeadToAWin) {
  const ProofAnswer answer =
      proof_of("function moves(n, last) if last > 0 then win() else move(n + 9, 1) end end",
               About::losing, "last == 0");
  EXPECT_LE(answer.proved_to.value_or(0), INT64_MAX - 18);
}

TEST(Proofs, AddThePartsOfASplit) {
  EXPECT_TRUE(proof_of(lasker_rules, About::losing, "n == 0").is_proved());
  EXPECT_EQ(refuted_at(proof_of(lasker_rules, About::losing, "n == 0 or n == 3000000000")),
            "3000000000");
  const std::string kayles =
      "function moves(n) for k = 1, 2 do for a = 0, n - k do split(a, n - k - a) end end end";
  EXPECT_TRUE(proof_of(kayles, About::losing, "n == 0").is_proved());
}

TEST(Proofs, SayTheSameInLuaAsTheRulesDo) {
  for (const std::string_view rules :
       {wythoff_rules,
        std::string_view(
            "function legal(a, b) return b <= 2 end\n"
            "function moves(a, b) for k = 1, a do move(a - k, b) end\n"
            "for k = 1, b do move(a, b - k) if k <= a then move(a - k, b - k) end end end")}) {
    Session session = session_with(rules);
    const ProofAnswer found = session.prove("r.lua");
    ASSERT_TRUE(found.is_proved()) << found.reason;
    EXPECT_FALSE(session.check("r.lua", {found.about, found.formula}, {.last = 25}).counterexample);
    EXPECT_THAT(found.automaton, HasSubstr("doublecircle"));
  }
}

TEST(Proofs, AnswerAsTheBuiltInTheoremsDo) {
  const Natural large = 1'000'000'000'000'000'000;
  Session session = session_with(wythoff_rules);
  const Solution own = session.solve("r.lua 700000000000000000,1e18");
  EXPECT_EQ(own.components[0].basis, Basis::proof);
  EXPECT_EQ(own.winning_move_count,
            session.solve("wythoff 700000000000000000,1e18").winning_move_count);
  for (const DescribedMove& move : own.winning_moves)
    EXPECT_EQ(session.winner("wythoff" + move.replacement->substr(5)), Winner::second);
  EXPECT_EQ(session.count("r.lua", 5, large).losing, session.count("wythoff", 5, large).losing);

  session = session_with(lasker_rules);
  EXPECT_EQ(session.value("r.lua 1e18"), session.value("lasker 1e18"));
  EXPECT_EQ(session.count("r.lua", 1, large, {.heaps = 3}).losing,
            session.count("lasker", 1, large, {.heaps = 3}).losing);
}

TEST(Proofs, KeepAGuessFromPassingWhereItsPatternBreaks) {
  Session session = session_with(
      "function moves(n) for k = 1, math.min(n, 2) do move(n - k) end\n"
      "if n // 1000000000 == 999 then move(n - 3) end end");
  EXPECT_EQ(session.solve("r.lua 998000000001").components[0].basis, Basis::proof);
  // From the break on, for a while, it is the game of taking up to 3.
  EXPECT_EQ(session.solve("r.lua 999000000000", {.values = true}).value, Natural(3));
  EXPECT_EQ(session.solve("r.lua 999000000401").value, Natural(0));
  EXPECT_THAT(
      [&] { session.solve("r.lua 1e15", {.trust_guess = true, .limits = {.memory = 1U << 27}}); },
      ::testing::Throws<OutOfReach>());
}

TEST(Proofs, CountNoMovesBesideAWinThatTheyHaveNotJudged) {
  Session session = session_with(
      "function moves(n) if n % 2 == 1 then win() move(4 * n) return end\n"
      "if n >= 2 then move(n - 2) end if n == 3000000000000 then move(n - 4) end end");
  EXPECT_EQ(session.solve("r.lua 750000000001").winning_moves.size(), 1U);
  session = session_with(
      "function moves(n) if n % 2 == 1 and n > 100 then win() split(8, 18) return end\n"
      "for k = 2, n // 2, 2 do move(n - k) end end");
  EXPECT_NE(session.solve("r.lua 1000000000000001").winning_move_count, Natural(1));
}

TEST(Proofs, PointToAPeriodOnlyWhereOneCanBeProved) {
  const auto mentions_period = [](const char* game) {
    return Session().prove(game).reason.find("grundy period") != std::string::npos;
  };
  EXPECT_TRUE(mentions_period("row:2"));
  EXPECT_FALSE(mentions_period("sub:squares"));
}

TEST(Proofs, CarryOverToAFamily) {
  Session session = session_with("function moves(n) for k = param.k, n do move(n - k) end end");
  EXPECT_TRUE(session.prove("r.lua:k={k} {n}", Claim{About::losing, "n < k"}).is_proved());
  EXPECT_EQ(refuted_at(session.prove("r.lua:k={k} {2 * k}", Claim{About::losing, "k == 5000000"})),
            "5000000");
  EXPECT_TRUE(
      session.prove("r.lua:k=1 {a} {b + 1}", Claim{About::value, "a ~ (b + 1)"}).is_proved());
}

}  // namespace
}  // namespace grundy::prove
