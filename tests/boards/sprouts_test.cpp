#include <gmock/gmock.h>

#include <random>
#include <set>

#include "core/text.hpp"
#include "engine/misere_play.hpp"
#include "games/sprouts/drawing.hpp"
#include "grundy/grundy.hpp"
#include "support/plain_play.hpp"

namespace grundy::testing {
namespace {

// A drawing as a graph in the plane, which forgets nothing. A line is two darts, 2k and 2k + 1, and
// each spot has its darts in clockwise order. Boundaries are not kept, but traced whenever needed.
class PlaneGraph {
 public:
  explicit PlaneGraph(unsigned spots) : darts_at_(spots), face_of_lone_(spots) {}

  std::vector<PlaneGraph> options() const {
    std::vector<PlaneGraph> found;
    const std::vector<Angle> all = angles();
    for (std::size_t i = 0; i < all.size(); ++i) {
      for (std::size_t j = i; j < all.size(); ++j) {
        const bool is_loop = all[i].spot == all[j].spot;
        const int lives = std::min(lives_of(all[i].spot), lives_of(all[j].spot));
        if (face_of(all[i]) == face_of(all[j]) && lives >= (is_loop ? 2 : 1))
          add_options(all[i], all[j], found);
      }
    }
    return found;
  }

  std::string notation() const {
    std::map<int, std::vector<std::string>> faces;
    for (const std::vector<Angle>& walk : walks()) {
      std::string text;
      for (const Angle& angle : walk) {
        if (lives_of(angle.spot) > 0)
          text += sprouts::name_of_spot(angle.spot + 1) + std::to_string(lives_of(angle.spot));
      }
      if (!text.empty()) faces[face_of(walk[0])].push_back(text);
    }
    std::vector<std::string> regions;
    regions.reserve(faces.size());
    for (const auto& [face, boundaries] : faces) regions.push_back(joined(boundaries, "."));
    return joined(regions, "/");
  }

 private:
  /// The wedge just before a dart, or all round a spot that has none.
  struct Angle {
    int spot;
    int dart;

    friend auto operator<=>(const Angle&, const Angle&) = default;
  };

  int lives_of(int spot) const { return 3 - static_cast<int>(darts_at_[spot].size()); }
  int face_of(Angle at) const { return at.dart < 0 ? face_of_lone_[at.spot] : face_of_[at.dart]; }

  std::vector<Angle> angles() const {
    std::vector<Angle> all;
    for (int spot = 0; spot < std::ssize(darts_at_); ++spot) {
      if (darts_at_[spot].empty()) all.push_back({spot, -1});
      for (const int dart : darts_at_[spot]) all.push_back({spot, dart});
    }
    return all;
  }

  // Go along the line, and turn to the next dart at its far end.
  Angle next(Angle at) const {
    if (at.dart < 0) return at;
    const int spot = spot_of_[at.dart ^ 1];
    const std::vector<int>& darts = darts_at_[spot];
    return {spot,
            darts[(std::ranges::find(darts, at.dart ^ 1) - darts.begin() + 1) % darts.size()]};
  }

  std::vector<std::vector<Angle>> walks() const {
    std::vector<std::vector<Angle>> found;
    std::set<Angle> seen;
    for (Angle at : angles()) {
      if (!seen.contains(at)) found.emplace_back();
      for (; seen.insert(at).second; at = next(at)) found.back().push_back(at);
    }
    return found;
  }

  void add_dart(Angle before, int face) {
    std::vector<int>& darts = darts_at_[before.spot];
    darts.insert(std::ranges::find(darts, before.dart), static_cast<int>(spot_of_.size()));
    spot_of_.push_back(before.spot);
    face_of_.push_back(face);
  }

  // If the two sides of the new spot lie on different walks, the face has been cut in two.
  void add_options(Angle from, Angle to, std::vector<PlaneGraph>& found) const {
    PlaneGraph drawn = *this;
    const int face = face_of(from);
    const int sprout = static_cast<int>(darts_at_.size());
    drawn.darts_at_.emplace_back();
    drawn.face_of_lone_.push_back(face);
    for (const Angle end : {from, Angle{sprout, -1}, to, Angle{sprout, -1}})
      drawn.add_dart(end, face);
    std::vector<std::vector<Angle>> sides;
    std::vector<std::vector<Angle>> others;
    for (std::vector<Angle>& walk : drawn.walks()) {
      if (drawn.face_of(walk[0]) != face) continue;
      (std::ranges::count(walk, sprout, &Angle::spot) > 0 ? sides : others).push_back(walk);
    }
    if (sides.size() == 1) return found.push_back(drawn);
    others.push_back(sides[0]);
    const unsigned with_side = 1U << (others.size() - 1);
    for (unsigned inside = with_side; inside < 2 * with_side; ++inside) {
      PlaneGraph& option = found.emplace_back(drawn);
      for (std::size_t i = 0; i < others.size(); ++i) {
        for (const auto [spot, dart] : others[i]) {
          if ((inside >> i & 1) != 0)
            (dart < 0 ? option.face_of_lone_[spot] : option.face_of_[dart]) = sprout;
        }
      }
    }
  }

  std::vector<std::vector<int>> darts_at_;
  std::vector<int> face_of_lone_;
  std::vector<int> spot_of_;
  std::vector<int> face_of_;
};

struct SproutsPlay : ::testing::Test {
  /// A game tree, with equal options counted once.
  struct Tree {
    unsigned number;
    unsigned value;
    unsigned misere_value;
  };

  Tree tree_of(const Position& position) {
    if (const auto known = trees.find(position); known != trees.end()) return known->second;
    std::set<unsigned> options;
    std::array<std::uint32_t, 2> reached{};
    for (const Move& move : all_moves(game, position)) {
      const Tree option = tree_of(move.leaves[0].position);
      options.insert(option.number);
      reached = {reached[0] | 1U << option.value, reached[1] | 1U << option.misere_value};
    }
    const auto number =
        static_cast<unsigned>(numbers.try_emplace(options, numbers.size()).first->second);
    return trees[position] = {
               number, static_cast<unsigned>(std::countr_one(reached[0])),
               options.empty() ? 1U : static_cast<unsigned>(std::countr_one(reached[1]))};
  }

  Position read(const std::string& text) const { return game.read(text)[0].position; }

  Workbench bench;
  const Game& game = bench.catalogue.game("sprouts");
  std::map<Position, Tree> trees;
  std::map<std::set<unsigned>, std::size_t> numbers;
};

TEST_F(SproutsPlay, MovesAreThoseOfAGraphInThePlane) {
  std::mt19937 random(1);
  for (unsigned round = 0; round < 24; ++round) {
    for (PlaneGraph graph(1 + round % 6);;) {
      SCOPED_TRACE(graph.notation());
      const Position position = read(graph.notation());
      const std::vector<PlaneGraph> options = graph.options();
      // Too large for whole trees, it is compared by the values of its options.
      const bool is_small = sprouts::Drawing::of(position).lives() <= 7;
      const auto kind_of = [&](const Position& option) {
        return is_small ? Natural(tree_of(option).number) : bench.solver.value(game, option).value;
      };
      std::set<Natural> expected;
      std::set<Natural> found;
      for (const PlaneGraph& option : options) expected.insert(kind_of(read(option.notation())));
      for (const Move& move : all_moves(game, position))
        found.insert(kind_of(move.leaves[0].position));
      ASSERT_EQ(found, expected);
      if (options.empty()) break;
      graph = options[random() % options.size()];
    }
  }
}

TEST_F(SproutsPlay, TheSearchAndTheLandsAgreeWithPlainPlay) {
  std::mt19937 random(2);
  Solver misere(bench.budget, Convention::misere);
  for (unsigned round = 0; round < 40; ++round) {
    for (Position position = read(std::to_string(1 + round % 7));;) {
      SCOPED_TRACE(game.write(position));
      ASSERT_EQ(read(game.write(position)), position);
      const std::vector<Move> moves = all_moves(game, position);
      if (sprouts::Drawing::of(position).lives() <= 8) {
        const Tree tree = tree_of(position);
        ASSERT_EQ(bench.solver.value(game, position).value, tree.value);
        ASSERT_EQ(misere.misere_play().value({{&game, position}}).value, tree.misere_value);
        const Sum lands = parts_of(game, position);
        ASSERT_EQ(misere.misere_play().value(lands).value, tree.misere_value);
        if (lands.size() == 1) {
          ASSERT_EQ(tree_of(lands[0].position).number, tree.number);
        }
      }
      if (moves.empty()) break;
      position = moves[random() % moves.size()].leaves[0].position;
    }
  }
}

// Lemoine and Viennot, "Computer analysis of Sprouts with nimbers"; OEIS A164950.
TEST_F(SproutsPlay, PublishedWinners) {
  for (unsigned spots = 0; spots <= 9; ++spots) {
    const Solution solution =
        solve(fmt::format("sprouts {}", spots), {.moves = spots < 6 ? 9U : 0U});
    EXPECT_EQ(solution.winner, spots % 6 >= 3 ? Winner::first : Winner::second) << spots;
    for (const DescribedMove& move : solution.winning_moves)
      EXPECT_EQ(solve(*move.replacement).winner, Winner::second);
  }
  for (const unsigned spots : {1, 2, 4, 5}) {
    EXPECT_EQ(Session().winner(fmt::format("sprouts {}", spots), {Convention::misere}),
              spots == 1 || spots == 5 ? Winner::first : Winner::second);
  }
}

TEST_F(SproutsPlay, SaysEachMoveInWords) {
  EXPECT_THAT(
      Session().play("sprouts 3").moves(),
      ::testing::ElementsAre("draw a loop at A round no spot in drawing 1",
                             "draw a loop at A round B in drawing 1", "join A and B in drawing 1"));
  EXPECT_EQ(Session().play("sprouts 3").scene({{PlayStep{1}}}).sum, "sprouts A1D1.B3/A1D1.C3");
  for (const char* start : {"sprouts A2D1B2D1.C3.E3", "sprouts A1D1.B3/A1D1.C3"}) {
    const std::vector<std::string> moves = Session().play(start).moves();
    EXPECT_EQ(std::set(moves.begin(), moves.end()).size(), moves.size());
  }
}

TEST_F(SproutsPlay, RefusesWhatIsNoDrawing) {
  EXPECT_EQ(read("a3.b3"), read("2"));
  for (const char* text :
       {"A", "A4", "A3B3", "A2.A2", "A1A2", "A1.A1", "A1/A1/A1", "/", "-1", "A1é"})
    EXPECT_THROW(read(text), BadInput) << text;
}

}  // namespace
}  // namespace grundy::testing
