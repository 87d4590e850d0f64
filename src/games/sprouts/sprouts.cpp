// Sprouts. No theorem is known, so every answer is by the pruned search.

#include <array>
#include <set>

#include "core/illustration.hpp"
#include "core/position_notation.hpp"
#include "core/text.hpp"
#include "games/family.hpp"
#include "games/sprouts/land_rules.hpp"
#include "grundy/error.hpp"
#include "pruned/packed_evaluator.hpp"

namespace grundy {
namespace sprouts {
namespace {

class SproutsEvaluator final : public pruned::PackedEvaluator {
 public:
  using PackedEvaluator::PackedEvaluator;

  // Where the first player wins, the value is far dearer.
  std::optional<Winner> lone_winner(const Position& position, Convention convention) override {
    if (convention == Convention::misere) return std::nullopt;
    return *has_value(position, 0, UINT64_MAX) ? Winner::second : Winner::first;
  }

  // Of a large drawing, only the winning moves that the search has met on its way. To settle each
  // of the others would cost many times as much.
  bool moves_to(const Component& from, const Natural& target, MoveTally& tally) override {
    if (Drawing::of(from.position).lives() <= quick_lives)
      return PackedEvaluator::moves_to(from, target, tally);
    for (std::uint64_t positions = 0; has_value(from.position, target, 0) == false;
         positions = 8 * positions + 1) {
      bool is_complete = true;
      std::vector<Move> found;
      from.game->moves(from.position, [&](const Move& move) {
        budget().check();
        const std::optional<bool> fits = has_value(move.leaves[0].position, target, positions);
        if (fits == true) found.push_back(move);
        is_complete &= fits.has_value();
        return true;
      });
      if (found.empty() && !is_complete) continue;
      for (const Move& move : found) tally.add([&] { return move; });
      if (!is_complete) tally.give_up_count();
      return true;
    }
    return PackedEvaluator::moves_to(from, target, tally);
  }

 private:
  static constexpr unsigned quick_lives = 21;

  pruned::PackedSum pack(const Position& position) override { return packed(normal_, position); }

  std::optional<pruned::PackedPart> pack_for_misere(const Position& position) override {
    return packed(misere_, position).parts[0];
  }

  static pruned::PackedSum packed(const LandRules& rules, const Position& position) {
    const Drawing drawing = Drawing::of(position);
    // A corner has at most three lives.
    if (3 * position.size() > LandRules::most_lives && drawing.lives() > LandRules::most_lives) {
      throw OutOfReach(fmt::format("the search takes {} lives, which is {} spots; give fewer",
                                   LandRules::most_lives, LandRules::most_lives / 3));
    }
    auto [lands, heap] = rules.lands_of(drawing);
    pruned::PackedSum sum{.heap = heap};
    for (auto& [key, lives] : lands)
      sum.parts.push_back({&rules, std::move(key), lives, lives <= quick_lives});
    return sum;
  }

  LandRules normal_{Convention::normal};
  LandRules misere_{Convention::misere};
};

class Sprouts final : public Game, public Symmetry, public Illustrated, public FastMethod {
 public:
  Sprouts() : Game("sprouts", {.noun = "drawing", .shape = Shape::none, .arity = 0}) {}

  Sum read(std::string_view text) const override {
    return read_each_word(*this, text,
                          [](std::string_view word) { return Drawing::read(word).position(); });
  }
  std::string write(const Position& position) const override {
    return Drawing::of(position).write();
  }

  std::string describe(const Position& /*from*/, const Move& move,
                       std::string_view subject) const override {
    return fmt::format("{} in {}", move.label, subject);
  }

  // A position does not say where its lines run, so only the spots of each region are drawn, anew
  // after each move.
  std::optional<Sketch> sketch(const Position& /*start*/, const Position& position,
                               const Move* move) const override {
    constexpr std::array<std::string_view, 3> looks{"one-life", "two-lives", "three-lives"};
    if (move != nullptr) return std::nullopt;
    std::vector<std::set<Corner>> lines;
    std::size_t longest = 1;
    for (const Region& region : Drawing::of(position).regions) {
      std::set<Corner>& spots = lines.emplace_back();
      for (const Boundary& boundary : region) spots.insert(boundary.begin(), boundary.end());
      longest = std::max(longest, spots.size());
    }
    if (std::max(longest, lines.size()) > most_stones_drawn) return std::nullopt;
    Figure figure{.shape = "lines",
                  .columns = static_cast<unsigned>(longest),
                  .caption = lines.empty() ? "No line can be drawn" : "A dot is a line to spare"};
    for (std::size_t i = 0; i < lines.size(); ++i) {
      if (lines.size() > 1) figure.row_labels.push_back(fmt::format("region {}", i + 1));
      for (const Corner spot : lines[i])
        figure.cells.push_back({looks[lives_of(spot) - 1], name_of_spot(spot_of(spot))});
      figure.cells.resize((i + 1) * longest, {"absent"});
    }
    return Sketch{std::move(figure)};
  }

  bool moves(const Position& position, const MoveVisitor& visit) const override {
    return Drawing::of(position).moves([&](const Drawing& left, std::string words) {
      return visit({.leaves = {{this, left.position()}}, .label = std::move(words)});
    });
  }

  std::optional<Sum> parts(const Position& position) const override {
    Sum sum;
    for (const Drawing& land : Drawing::of(position).lands())
      sum.push_back({this, land.position()});
    return sum;
  }

  std::unique_ptr<Evaluator> evaluator(Budget& budget) const override {
    return std::make_unique<SproutsEvaluator>(budget);
  }
};

}  // namespace
}  // namespace sprouts

Family sprouts_family() {
  return {.name = "sprouts",
          .summary = "join two spots by a line, and put a new spot on it",
          .rules =
              "Draw a line from a spot to a spot, which may be the same, and put a new spot on it. "
              "Lines never cross, and at most three end at a spot.",
          .position =
              "The number of spots. In play, the regions joined by /, each as its boundaries "
              "joined by dots, each as its spots with their lives, as in A1D1.B3/A1D1.C3. See "
              "docs/sprouts.md.",
          .move_order = "By region, and then by the places of the line's two ends.",
          .method = "Pruned search, for up to 60 spots.",
          .example = "sprouts 4",
          .make = [](std::string_view) { return std::make_unique<sprouts::Sprouts>(); }};
}

}  // namespace grundy
