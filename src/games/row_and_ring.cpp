// Rows and rings of coins, won by symmetry. A row is the take-and-break game 0.77...7.

#include <algorithm>

#include "core/arithmetic.hpp"
#include "core/text.hpp"
#include "formula/formula.hpp"
#include "formula/routine.hpp"
#include "games/family.hpp"
#include "games/take_and_break.hpp"
#include "grundy/error.hpp"

namespace grundy {
namespace {

class PastLongestCode final : public Evaluator {
 public:
  std::optional<ExactValue> value(const Position& /*position*/, Effort /*effort*/) override {
    throw OutOfReach("values past K coins are computed only for K up to 1e6; ask for a smaller K");
  }
};

class Row final : public Game,
                  public ClosedForm,
                  public HeapRule,
                  public Counting,
                  public FastMethod,
                  public Programmable {
 public:
  explicit Row(Natural most)
      : Game("row:" + most.to_string(),
             {.noun = "row", .shape = Shape::row, .constants = {{most, "the K of row:K"}}}),
        most_(std::move(most)) {}

  bool moves(const Position& position, const MoveVisitor& visit) const override {
    const Natural& coins = position[0];
    for (Natural taken = 1; taken <= std::min(most_, coins); ++taken) {
      for (Natural left = 0; 2 * left + taken <= coins; ++left) {
        if (!visit(leaving_heaps({left, coins - taken - left}))) return false;
      }
    }
    return true;
  }

  std::optional<Natural> value(const Position& position) const override {
    if (most_ == 1) return position[0] % 2;
    if (position[0] <= most_) return position[0];
    return std::nullopt;
  }

  std::optional<Winner> winner(const Position& position) const override {
    return value(position) == Natural(0) ? Winner::second : Winner::first;
  }

  std::optional<Natural> count_losing(const Natural& first,
                                      const Natural& /*last*/) const override {
    return most_ == 1 ? std::nullopt : std::optional<Natural>(first == 0);
  }

  // Reached only where no table is.
  bool moves_to(const Position& position, const Natural& target, MoveTally& tally) const override {
    const Natural& coins = position[0];
    if (target >= coins) return true;  // No sum of shorter rows has such a value.
    if (coins <= most_) {
      tally_short_row(coins, target, tally);
      return true;
    }
    if (target == 0) tally.list(leaving_heaps({(coins - 1) / 2, (coins - 1) / 2}));
    tally.give_up_count();
    return true;
  }

  std::optional<PeriodTheorem> period() const override {
    if (most_ != 1) return std::nullopt;
    return PeriodTheorem{{.period = 2}, "G(n) = n mod 2.", 1};
  }

  std::unique_ptr<Evaluator> evaluator(Budget& budget) const override {
    constexpr unsigned most_digits = 1'000'000;
    if (most_ > most_digits) return std::make_unique<PastLongestCode>();
    std::vector<TakeAndBreakCode::Digit> digits(most_.word() + 1, {.bits = 7});
    digits[0] = {};
    return make_take_and_break_evaluator(TakeAndBreakCode(std::move(digits)), budget);
  }

  std::optional<Routine> routine(const RoutineRequest& request) const override {
    if (most_ == 1) return std::nullopt;
    const Expression coins = Expression::variable(0);
    if (request.last <= most_) {
      return routine_of({About::value, 1, {always(coins)}}, request,
                        "Proved: a row that one move can take has its length as its value.");
    }
    return routine_of({About::losing, 1, {always(equals(coins, 0))}}, request,
                      "Proved: the first player takes the middle of the row, and then mirrors.");
  }

  std::string argument(const Position& position) const override {
    if (most_ == 1) return "Each move takes one coin, so only the parity of the coins matters.";
    if (position[0] == 0) return "";
    return "By symmetry, a row alone is a win: take its middle one or two coins, which leaves two "
           "equal rows, and then copy each move of the opponent in the other row.";
  }

 private:
  // Any two rows with a + b < coins can be left, and their value is a XOR b. As a + b is
  // target + 2 (a AND b), a move picks the shared bits, and then which bits of the target go to a.
  void tally_short_row(const Natural& coins, const Natural& target, MoveTally& tally) const {
    const Natural bound = (coins - 1 - target) >> 1;
    const Natural all = (Natural(1) << bound.bit_width()) - 1;
    const Natural shareable = all ^ (all & target);
    const Natural movable = target == 0 ? 0 : target ^ highest_bit_of(target);
    Natural shared = 0;  // Grows to the greatest choice within the bound.
    Natural rank = 0;
    for (std::uint64_t place = bound.bit_width(); place-- > 0;) {
      const Natural bit = shareable & (Natural(1) << place);
      if (bit == 0) continue;
      const bool fits = (shared | bit) <= bound;
      if (fits) shared ^= bit;
      rank = 2 * rank + fits;
    }
    tally.count((rank + 1) << popcount(movable));
    for (Natural moved = 0; tally.room() > 0;) {
      tally.list(leaving_heaps({shared | moved, (shared | moved) ^ target}));
      moved = next_subset(moved, movable);
      if (moved != 0) continue;
      if (shared == 0) break;
      shared = (shared - 1) & shareable;
    }
  }

  Natural most_;
};

class Ring final : public Game, public ClosedForm, public HeapRule {
 public:
  explicit Ring(const Natural& most)
      : Game("ring:" + most.to_string(),
             {.noun = "ring", .shape = Shape::ring, .constants = {{most, "the K of ring:K"}}}),
        most_(most),
        row_(most) {}

  std::string describe(const Position& from, const Move& move,
                       std::string_view subject) const override {
    if (move.leaves.empty()) return Game::describe(from, move, subject);
    const Natural& left = move.leaves[0].position[0];
    return fmt::format("take {} from {}, leaving a row of {}", from[0] - left, subject, left);
  }

  bool moves(const Position& position, const MoveVisitor& visit) const override {
    for (Natural taken = 1; taken <= std::min(most_, position[0]); ++taken) {
      if (!visit(row_.leaving_heaps({position[0] - taken}))) return false;
    }
    return true;
  }

  std::optional<Natural> value(const Position& position) const override {
    if (most_ == 1) return position[0] % 2;
    return position[0] <= most_ ? position[0] : 0;
  }

  // A row of up to K coins has its length as its value.
  bool moves_to(const Position& position, const Natural& target, MoveTally& tally) const override {
    const Natural& coins = position[0];
    if (coins > most_ + 1) return false;
    if (target < coins && coins - target <= most_) {
      tally.add([&] { return row_.leaving_heaps({target}); });
    }
    return true;
  }

  std::optional<PeriodTheorem> period() const override {
    if (most_ == 1) return row_.period();
    return PeriodTheorem{{.period = 1, .preperiod = most_ + 1},
                         fmt::format("By symmetry, G(n) = 0 for n > {}.", most_),
                         1};
  }

  std::string argument(const Position& position) const override {
    if (most_ == 1) return row_.argument(position);
    if (position[0] <= most_) {
      return "One move can leave a row of any smaller length, and a row this short has its length "
             "as its value. So the ring has its size as its value.";
    }
    return "By symmetry: any move opens the ring into a row. The opponent takes that row's middle "
           "one or two coins, which leaves two equal rows, and then copies each move in the other "
           "row. So the ring is a loss for whoever moves in it.";
  }

 private:
  Natural most_;
  Row row_;
};

}  // namespace

Family row_family() {
  return {.name = "row",
          .parameter = "K",
          .summary = "take 1 to K adjacent coins from a row",
          .rules = "Take up to K coins that lie side by side, anywhere in a row. The gap stays.",
          .position = "The length of a row.",
          .move_order = "Fewest coins first, then from the end of the row towards its middle.",
          .method = "Winner and a move by symmetry, at any size. Values by a table or its period.",
          .example = "row:3 20 11",
          .other_names = {"coin row", "Double Kayles (row:4)", "对称博弈"},
          .make = [](std::string_view most) {
            return std::make_unique<Row>(positive_parameter(most, "the K of row:K"));
          }};
}

Family ring_family() {
  return {
      .name = "ring",
      .parameter = "K",
      .summary = "take 1 to K adjacent coins from a ring",
      .rules =
          "Take up to K coins that lie side by side in a ring. The gap stays, so a row is left.",
      .position = "The size of a ring.",
      .move_order = "Fewest coins first.",
      .method = "Value by symmetry, at any size.",
      .example = "ring:2 9",
      .other_names = {"coin circle", "daisy game", "A Funny Game", "对称博弈"},
      .make = [](std::string_view most) {
        return std::make_unique<Ring>(positive_parameter(most, "the K of ring:K"));
      }};
}

}  // namespace grundy
