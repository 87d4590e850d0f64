// Random games are played on a Tabletop. Each picture is held to its sum, and each claim of a
// lesson to a search that uses no theory.

#include "questions/play/lesson.hpp"

#include <gmock/gmock.h>

#include <random>
#include <set>

#include "core/text.hpp"
#include "grundy/error.hpp"
#include "grundy/session.hpp"
#include "questions/play/mirror.hpp"
#include "support/plain_play.hpp"
#include "support/whole_game.hpp"

namespace grundy::testing {
namespace {

using ::testing::AnyOf;
using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::Field;
using ::testing::HasSubstr;

// Every move of these can be made by clicks.
constexpr std::array drawn_games{"nim 1 3 4",
                                 "nim 1 1 3",
                                 "sub:1,3,4 7 5",
                                 "sub:2,5 9 4",
                                 "kayles 8",
                                 "kayles 2 3 + nim 2",
                                 "officers 8",
                                 "dawson 9",
                                 "ring:2 7",
                                 "ring:3 4 + row:3 4",
                                 "grundy 10",
                                 "lasker 4 2",
                                 "0.F 6",
                                 "fibonacci-nim 9",
                                 "wythoff 4,5",
                                 "euclid 9,4",
                                 "moore:2 1 2 3",
                                 "staircase 2 1 2",
                                 "turtles 2 4 5",
                                 "mock-turtles 2 4",
                                 "ruler 3 5",
                                 "corners 2,2",
                                 "divisors 8",
                                 "cram 3x4",
                                 "cram 2x2 2x3",
                                 "chomp 3x3",
                                 "clobber 2x3",
                                 "nogo 1x4",
                                 "node-kayles:grid:3x3",
                                 "node-kayles:queens:5",
                                 "arc-kayles:grid:2x3",
                                 "hackenbush:examples/graphs/house.txt ground",
                                 "graph:loop.txt a c"};

class Lessons : public ::testing::Test {
 protected:
  Lessons() {
    bench.files["loop.txt"] = "a b\nb a\nb c\nc d\nc e\ne f\nf e\na d\nd g\n";
    bench.files["sudden.lua"] =
        "function moves(n) if n == 2 then win() end for k = 1, n // 2 do move(n - k) end end";
  }

  /// Visits each position of a random game, and then the end.
  void play_at_random(const Sum& start, Convention convention,
                      const std::function<void(const Tabletop&)>& visit) {
    Tabletop table(start, convention, {}, Tabletop::Pictures::on);
    for (unsigned turn = 0; turn < 12; ++turn) {
      SCOPED_TRACE(write_sum(table.sum()));
      visit(table);
      const std::vector<PlayChoice> choices = table.choices();
      if (choices.empty()) return;
      table.play(choices[random() % choices.size()].step);
    }
  }

  static Tabletop after(Tabletop table, const PlayChoice& wanted) {
    const std::vector<PlayChoice> choices = table.choices();
    const auto found = std::ranges::find_if(choices, [&](const PlayChoice& choice) {
      return choice.text == wanted.text && choice.touched == wanted.touched;
    });
    if (found == choices.end()) throw std::logic_error("no move is called " + wanted.text);
    table.play(found->step);
    return table;
  }

  static Winner winner_of(const WholeGame& whole, const Tabletop& table) {
    return table.was_won_at_once() ? Winner::second : whole.winner(table.sum());
  }

  void expect_mex_holds(const Tabletop& table, const Lesson::Point& point) {
    const std::size_t part = table.moves()[point.examples[0].move.step.move].index;
    std::set<Natural> all;
    for (const SumMove& made : table.moves()) {
      if (made.index == part) all.emplace(bench.plain.value(made.move.leaves));
    }
    EXPECT_EQ(point.examples.size(), all.size());
    for (const auto& [move, answer, value] : point.examples)
      EXPECT_EQ(value, Natural(bench.plain.value(table.moves()[move.step.move].move.leaves)));
    const unsigned own = bench.plain.value({table.sum()[part]});
    EXPECT_THAT(point.text, HasSubstr(fmt::format("missing is {}.", own)));
  }

  // Copying must go on to the end: each move has an answer that leaves a mirror, or no move.
  void expect_copying_goes_on(const Tabletop& table) {
    for (const PlayChoice& choice : table.choices()) {
      const Tabletop next = after(table, choice);
      EXPECT_TRUE(std::ranges::any_of(next.moves(), [&](const SumMove& made) {
        const Sum left = after_move(next.sum(), made.index, made.move);
        return find_mirror(left) || std::ranges::none_of(left, has_a_move);
      })) << choice.text;
    }
  }

  /// Ann has moved, and Bob is to move on the table.
  void expect_point_holds(const WholeGame& whole, const Tabletop& table,
                          const Lesson::Point& point) {
    SCOPED_TRACE(point.text);
    kinds_seen.insert(point.kind);
    const Winner winner = winner_of(whole, table);
    const bool bob_loses = winner == Winner::second;
    const std::string says_who_wins = bob_loses ? "So Ann can" : "So Bob can";
    if (point.kind == "columns") {
      EXPECT_EQ(point.tables.back().unbalanced().empty(), bob_loses);
      EXPECT_THAT(point.upshot, HasSubstr(says_who_wins));
    } else if (point.kind == "singles") {
      const std::string says_who_loses = bob_loses ? "So Bob will have to" : "So Ann will have to";
      EXPECT_THAT(point.text, AnyOf(HasSubstr(says_who_wins), HasSubstr(says_who_loses)));
    } else if (point.kind == "answer") {
      EXPECT_EQ(winner_of(whole, after(table, point.examples[0].move)), opposite(winner));
    } else if (point.kind == "mirror" || point.kind == "cases") {
      EXPECT_TRUE(bob_loses);
      EXPECT_FALSE(point.examples.empty());
      for (const auto& [move, answer, value] : point.examples) {
        const Tabletop next = after(table, move);
        EXPECT_EQ(answer.has_value(), !next.moves().empty());
        if (!answer) continue;
        EXPECT_EQ(winner_of(whole, after(next, *answer)), Winner::second);
      }
      if (point.kind == "mirror") expect_copying_goes_on(table);
    } else if (point.kind == "mex" && always_has_value(table.sum())) {
      expect_mex_holds(table, point);
      EXPECT_THAT(point.upshot, AnyOf("", HasSubstr(says_who_wins)));
    }
  }

  void expect_lessons_hold(const WholeGame& whole, const Tabletop& table) {
    for (const PlayChoice& choice : table.choices()) {
      SCOPED_TRACE(choice.text);
      const Lesson lesson = teach(bench.solver, table, choice.step, {"Ann", "Bob"});
      const Tabletop next = after(table, choice);
      EXPECT_EQ(lesson.winner, opposite(winner_of(whole, next)));
      EXPECT_FALSE(lesson.points.empty());
      for (const Lesson::Point& point : lesson.points) expect_point_holds(whole, next, point);
    }
    if (table.moves().empty()) return;
    const Lesson hint = teach(bench.solver, table, std::nullopt, {});
    EXPECT_EQ(hint.winner, winner_of(whole, table));
    EXPECT_EQ(hint.move.has_value(), hint.winner != Winner::second);
  }

  Workbench bench;
  std::mt19937 random{20};
  std::set<std::string_view> kinds_seen;
};

TEST_F(Lessons, EveryClaimHolds) {
  std::vector<std::string> games(drawn_games.begin(), drawn_games.end());
  games.insert(games.end(), {"sprouts 2", "sudden.lua 7 3"});
  for (const Convention convention : {Convention::normal, Convention::misere}) {
    bench.solver.play_by(convention);
    if (convention == Convention::misere) games.pop_back();  // It has no meaning there.
    for (const std::string& game : games) {
      SCOPED_TRACE(game + (convention == Convention::misere ? " in misère play" : ""));
      const Sum start = bench.catalogue.sum(game);
      const WholeGame whole(start, convention);
      for (int round = 0; round < 2; ++round) {
        play_at_random(start, convention,
                       [&](const Tabletop& table) { expect_lessons_hold(whole, table); });
      }
    }
  }
  EXPECT_THAT(kinds_seen, ElementsAre("answer", "cases", "columns", "end", "mex", "mirror",
                                      "singles", "theorem"));
}

TEST_F(Lessons, FiguresKeepTheirNamesAndCells) {
  for (const char* game : drawn_games) {
    SCOPED_TRACE(game);
    std::vector<Figure> earlier;
    play_at_random(bench.catalogue.sum(game), Convention::normal, [&](const Tabletop& table) {
      const Scene scene = table.scene();
      for (std::size_t i = 0; i < earlier.size(); ++i) {
        EXPECT_EQ(scene.figures.at(i).name, earlier[i].name);
        const bool has_split = scene.figures.size() > earlier.size();
        EXPECT_TRUE(has_split || scene.figures.at(i).cells.size() == earlier[i].cells.size());
      }
      earlier = scene.figures;
      std::set<std::size_t> moves;
      std::set<std::string> texts;
      for (const PlayChoice& choice : scene.choices) {
        moves.insert(choice.step.move);
        EXPECT_TRUE(texts.insert(choice.text).second) << choice.text;
        EXPECT_FALSE(choice.clicks.empty()) << choice.text;
        for (const unsigned cell : choice.clicks) EXPECT_THAT(choice.touched, Contains(cell));
      }
      EXPECT_EQ(moves.size(), table.moves().size());
    });
  }
}

TEST_F(Lessons, TheGapsOfARowPartItAsTheSumIsParted) {
  for (int round = 0; round < 20; ++round) {
    const bool is_ring = round % 2 == 1;
    const Sum start = bench.catalogue.sum(is_ring ? "ring:3 14" : "kayles 14");
    play_at_random(start, Convention::normal, [&](const Tabletop& table) {
      std::string cells;
      for (const Figure::Cell& cell : table.figure(0).cells)
        cells += cell.look == "gone" ? ' ' : 'o';
      if (is_ring && cells.find(' ') != std::string::npos)
        std::ranges::rotate(cells, std::ranges::find(cells, ' '));
      std::multiset<Natural> runs;
      std::multiset<Natural> parts;
      for (const std::string_view run : split_words(cells)) runs.emplace(run.size());
      for (const Component& part : table.sum()) parts.insert(part.position[0]);
      EXPECT_EQ(runs, parts);
    });
  }
}

TEST_F(Lessons, ASplitTakesNoStones) {
  play_at_random(bench.catalogue.sum("grundy 12"), Convention::normal, [](const Tabletop& table) {
    std::vector<Figure::Cell> cells;
    for (const Figure& figure : table.scene().figures)
      cells.insert(cells.end(), figure.cells.begin(), figure.cells.end());
    EXPECT_EQ(cells, std::vector<Figure::Cell>(12, {"stone"}));
  });
}

TEST(Scenes, ShowWhatTheMovesSpeakOf) {
  Session session;
  EXPECT_THAT(session.play("sprouts A1D1.B3/A1D1.C3").scene().figures[0].row_labels,
              ElementsAre("region 1", "region 2"));
  EXPECT_EQ(session.play("fibonacci-nim 18").scene({{PlayStep{0}}}).figures[0].caption,
            "17 stones; take at most 2");
  EXPECT_EQ(session.play("node-kayles:queens:4").scene().choices[0].text, "put a queen at r1c1");
}

TEST(Scenes, NumberTheirStepsAsReleasedAddressesDo) {
  Session session;
  Match match = session.play("kayles 6 + nim 2");
  EXPECT_EQ(match.scene({{PlayStep{1}}}).sum, "kayles 1 4 + nim 2");
  EXPECT_EQ(match.scene({{PlayStep{1, 1}}}).sum, "kayles 4 1 + nim 2");
  EXPECT_EQ(match.scene({{PlayStep{1, 1}, PlayStep{4}}}).sum, "kayles 4 + nim 2");
  EXPECT_THROW(match.scene({{PlayStep{8}}}), BadInput);
}

TEST(Scenes, NeedNoSearchAndNorDoesCopying) {
  Session session;
  Match match = session.play("cram 12x12");
  EXPECT_EQ(match.scene({{PlayStep{0}}}).choices.size(), 260U);
  match.play(0);
  EXPECT_EQ(match.moves().at(match.choose().value()), "cover r12c11 and r12c12 on board 1");
  EXPECT_THAT(match.why().points, Contains(Field(&Lesson::Point::kind, "mirror")));
  match.play(0);
  EXPECT_THROW(match.choose(), OutOfReach);
  for (int i = 0; i < 20; ++i) EXPECT_TRUE(match.choose(Match::Strength::easy));
}

}  // namespace
}  // namespace grundy::testing
