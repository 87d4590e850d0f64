// The product of two coin-turning games. The Tartan theorem (Winning Ways, chapter 14): a head's
// value is the nim product of the values of its two coordinates. So a turn's worth is the nim
// product of the worths of its two sides.

#include <algorithm>

#include "core/position_notation.hpp"
#include "core/text.hpp"
#include "core/words.hpp"
#include "games/classics/coin_grid.hpp"
#include "games/family.hpp"
#include "grundy/error.hpp"
#include "nimber/equations.hpp"

namespace grundy {
namespace {

/// Calls visit(x, y) for each coin until it returns false. It skips row and column 0, where no turn
/// ends.
template <class Visit>
bool for_each_coin(const CoinGrid& grid, Visit visit) {
  for (const auto& [xs, ys] : grid.strips()) {
    const std::vector<CoinRun> runs = runs_of(ys[0] == 0 ? turned_over(ys, {0, 1}) : ys);
    for (Natural x = std::max<Natural>(xs.first, 1); x < xs.end && !runs.empty(); ++x) {
      for (const CoinRun& run : runs) {
        for (Natural y = run.first; y < run.end; ++y) {
          if (!visit(x, y)) return false;
        }
      }
    }
  }
  return true;
}

/// The two coordinates of a head, by size: turns are listed along the smaller one first.
struct HeadSides {
  HeadSides(const CoinRule& x_rule, const Natural& x, const CoinRule& y_rule, const Natural& y)
      : is_swapped(y < x),
        short_rule(is_swapped ? y_rule : x_rule),
        long_rule(is_swapped ? x_rule : y_rule),
        short_head(std::min(x, y)),
        long_head(std::max(x, y)) {}

  CoinGrid turn(const CoinSet& along_short, const CoinSet& along_long) const {
    return is_swapped ? CoinGrid(along_long, along_short) : CoinGrid(along_short, along_long);
  }

  bool is_swapped;
  const CoinRule& short_rule;
  const CoinRule& long_rule;
  const Natural& short_head;
  const Natural& long_head;
};

// Where the values of a run of coins, times `factor`, add up to something with the bit, those of
// one half do too. Returns the coin that this leads to.
Natural coin_with_bit(const CoinRule& rule, CoinRun run, const Nimber& factor, const Natural& bit) {
  while (run.size() > 1) {
    const Natural middle = (run.first + run.end) >> 1;
    const Nimber lower_half = Nimber(rule.value({run.first, middle})) * factor;
    ((lower_half.number() & bit) != 0 ? run.end : run.first) = middle;
  }
  return run.first;
}

std::vector<std::uint64_t> places_of_ones(const Natural& number) {
  const Words words = to_words(number, words_for_bits(number.bit_width()));
  std::vector<std::uint64_t> places;
  for (std::uint64_t bit = number.bit_width(); bit-- > 0;) {
    if (has_bit(words, bit)) places.push_back(bit);
  }
  return places;
}

class Tartan final : public Game {
 public:
  Tartan(std::string name, CoinRulePointer x_rule, CoinRulePointer y_rule)
      : Game(std::move(name)), x_rule_(std::move(x_rule)), y_rule_(std::move(y_rule)) {}

  std::string_view noun() const override { return "grid"; }
  std::size_t arity() const override { return 2; }
  bool takes_all_numbers() const override { return true; }
  bool is_legal(const Position& position) const override {
    return position[0] >= x_rule_->first_coin() && position[1] >= y_rule_->first_coin();
  }

  Sum read(std::string_view text) const override {
    Position position = CoinGrid::parse(text, *x_rule_, *y_rule_).position();
    return position.empty() ? Sum{} : Sum{{this, std::move(position)}};
  }
  std::string write(const Position& position) const override { return CoinGrid(position).text(); }

  std::string describe(const Position& from, const Move& move,
                       std::string_view subject) const override {
    const CoinGrid left(move.leaves.empty() ? Position{} : move.leaves[0].position);
    const std::vector<CoinGrid::Strip> strips = (CoinGrid(from) ^ left).strips();
    CoinSet xs;
    for (const CoinGrid::Strip& strip : strips) xs.insert(xs.end(), {strip.xs.first, strip.xs.end});
    return fmt::format("turn the coins in {} and {} of {}", coins_in_words(xs, "row"),
                       coins_in_words(strips[0].ys, "column"), subject);
  }

  std::string draw(const Position& position, const Move* highlighted) const override {
    constexpr unsigned longest_side = 16;
    const CoinGrid heads(position);
    unsigned rows = 0;
    unsigned columns = 0;
    for (const auto& [x, y] : heads.corners()) {
      if (highlighted != nullptr || std::max(x, y) > longest_side) return "";
      rows = std::max(rows, static_cast<unsigned>(x.word()));
      columns = std::max(columns, static_cast<unsigned>(y.word()));
    }
    std::string picture;
    // The last line holds the numbers of the columns.
    for (Natural x = x_rule_->first_coin(); x <= rows; ++x) {
      picture += fmt::format("{:>2}", x < rows ? x.to_string() : "");
      for (Natural y = y_rule_->first_coin(); y < columns; ++y) {
        const auto is_before = [&](const CoinGrid::Corner& corner) {
          return corner.first <= x && corner.second <= y;
        };
        const bool is_head = std::ranges::count_if(heads.corners(), is_before) % 2 == 1;
        picture += fmt::format("{:>3}", x == rows ? y.to_string() : is_head ? "H" : "t");
      }
      picture += '\n';
    }
    return picture;
  }

  bool moves(const Position& position, const MoveVisitor& visit) const override {
    const CoinGrid heads(position);
    return for_each_coin(heads, [&](const Natural& x, const Natural& y) {
      const HeadSides sides(*x_rule_, x, *y_rule_, y);
      return sides.short_rule.turns(sides.short_head, [&](const CoinSet& along_short) {
        return sides.long_rule.turns(sides.long_head, [&](const CoinSet& along_long) {
          return visit(turning(heads, sides.turn(along_short, along_long)));
        });
      });
    });
  }

  Position canonical(Position position) const override { return CoinGrid(position).position(); }

  std::optional<Natural> value(const Position& position) const override {
    const CoinGrid heads(position);
    Nimber total;
    for (const auto& [x, y] : heads.corners()) {
      total += Nimber(x_rule_->value_before(x)) * Nimber(y_rule_->value_before(y));
    }
    return total.number();
  }

  bool moves_to(const Position& position, const Natural& target, MoveTally& tally) const override {
    const CoinGrid heads(position);
    const Nimber worth(*value(position) ^ target);
    const std::size_t listed_before = tally.listed().size();
    if (tally_by_short_sides(heads, worth, tally)) return true;
    tally.give_up_count();
    if (tally.room() == 0 || tally.listed().size() > listed_before) return true;
    if (const std::optional<CoinGrid> turn = some_turn(heads, worth)) {
      tally.list(turning(heads, *turn));
    }
    return true;
  }

  std::string argument(const Position& /*position*/) const override {
    return fmt::format(
        "Each head is a game of its own, so the grid's value is the XOR of theirs. By the Tartan "
        "theorem, the value of a head x,y is the nim product of the values of x in {} and of y in "
        "{}. In {}, a lone head at n has {}{}.",
        x_rule_->name(), y_rule_->name(), x_rule_->name(), x_rule_->value_in_words(),
        x_rule_->name() == y_rule_->name()
            ? ""
            : fmt::format("; in {} it has {}", y_rule_->name(), y_rule_->value_in_words()));
  }

 private:
  Move turning(const CoinGrid& heads, const CoinGrid& turn) const {
    Position left = (heads ^ turn).position();
    return left.empty() ? Move{} : leaving(std::move(left));
  }

  // Each turn along a head's short side fixes the worth of the other. Returns false if there are
  // too many of them.
  bool tally_by_short_sides(const CoinGrid& heads, const Nimber& worth, MoveTally& tally) const {
    const std::uint64_t words = words_for_bits(field_width(worth));
    std::uint64_t steps_left = (std::uint64_t{1} << 21) / (words == 1 ? 1 : 2 * words * words);
    if (heads.size() > steps_left) return false;
    // The walk ends at the first false, so the steps do not wrap.
    const auto step = [&] { return steps_left-- != 0; };
    return for_each_coin(heads, [&](const Natural& x, const Natural& y) {
      const HeadSides sides(*x_rule_, x, *y_rule_, y);
      if (sides.short_head > steps_left || !step()) return false;
      return sides.short_rule.turns(sides.short_head, [&](const CoinSet& along_short) {
        const Nimber short_worth(sides.short_rule.value(along_short));
        const Natural long_worth = (worth / short_worth).number();
        tally.count(sides.long_rule.count_worth(sides.long_head, sides.long_head + 1, long_worth));
        sides.long_rule.turns_worth(sides.long_head, long_worth, [&](const CoinSet& along_long) {
          if (tally.room() > 0) tally.list(turning(heads, sides.turn(along_short, along_long)));
          return tally.room() > 0;
        });
        return step();
      });
    });
  }

  // As in Nim, a head whose value has the highest bit of the worth can be lowered by it.
  std::optional<CoinGrid> some_turn(const CoinGrid& heads, const Nimber& worth) const {
    const Natural bit = Natural(1) << (worth.number().bit_width() - 1);
    for (const auto& [xs, ys] : heads.strips()) {
      const Nimber x_value(x_rule_->value({xs.first, xs.end}));
      for (const CoinRun& run : runs_of(ys)) {
        const Nimber y_value(y_rule_->value({run.first, run.end}));
        if (((x_value * y_value).number() & bit) == 0) continue;
        const Natural x = coin_with_bit(*x_rule_, xs, y_value, bit);
        return lowering(x, coin_with_bit(*y_rule_, run, Nimber(x_rule_->coin_value(x)), bit),
                        worth);
      }
    }
    return std::nullopt;
  }

  // A coin has a turn of every worth whose highest bit is one of its value's bits.
  std::optional<CoinGrid> lowering(const Natural& x, const Natural& y, const Nimber& worth) const {
    const auto first_turn = [](const CoinRule& rule, const Natural& head, const Nimber& side) {
      CoinSet found;
      rule.turns_worth(head, side.number(), [&](const CoinSet& turn) {
        found = turn;
        return false;
      });
      return found;
    };
    const std::vector<std::uint64_t> y_tops = places_of_ones(y_rule_->coin_value(y));
    for (const std::uint64_t x_top : places_of_ones(x_rule_->coin_value(x))) {
      for (const std::uint64_t y_top : y_tops) {
        const auto sides = nim_factors(worth, x_top, y_top);
        if (!sides) continue;
        return CoinGrid(first_turn(*x_rule_, x, sides->first),
                        first_turn(*y_rule_, y, sides->second));
      }
    }
    return std::nullopt;
  }

  CoinRulePointer x_rule_;
  CoinRulePointer y_rule_;
};

CoinRulePointer coin_rule_called(std::string_view word) {
  for (const auto make : {turtles_rule, mock_turtles_rule, ruler_rule}) {
    if (CoinRulePointer rule = make(); rule->name() == lowercase(word)) return rule;
  }
  throw BadInput(fmt::format(
      "{} is no coin game; a tartan is made of turtles, mock-turtles or ruler", in_quotes(word)));
}

std::unique_ptr<Game> make_tartan(std::string_view parameter) {
  const std::string plain = plain_punctuation(parameter);
  const std::vector<std::string_view> words = split_words(plain, ",");
  if (words.size() != 2) {
    throw BadInput(fmt::format("{} names {}; name two, as in tartan:ruler,mock-turtles",
                               in_quotes(parameter), counted(words.size(), "game")));
  }
  CoinRulePointer x_rule = coin_rule_called(words[0]);
  CoinRulePointer y_rule = coin_rule_called(words[1]);
  std::string name = fmt::format("tartan:{},{}", x_rule->name(), y_rule->name());
  return std::make_unique<Tartan>(std::move(name), std::move(x_rule), std::move(y_rule));
}

constexpr std::string_view tartan_order =
    "By the head, then by the turn along its smaller coordinate, then along the other.";

}  // namespace

Family tartan_family() {
  return {.name = "tartan",
          .parameter = "A,B",
          .summary = "turn the coins where turns of A and B cross",
          .rules =
              "A and B are turtles, mock-turtles or ruler. Choose rows as a turn of A and "
              "columns as a turn of B, and turn over every coin that is in both. The last must "
              "go from heads to tails.",
          .position =
              "The heads as row,column, counted from 1; 1..4,2..9 is a block of them. All "
              "are one position.",
          .move_order = tartan_order,
          .method = "A head's value is the nim product of its coordinates' values. Any size.",
          .example = "tartan:ruler,ruler 4,6",
          .other_names = {"Tartan theorem", "Rugs", "coin turning", "二维翻硬币"},
          .make = make_tartan};
}

Family corners_family() {
  return {.name = "corners",
          .summary = "turn the four corners of a rectangle",
          .rules =
              "Turn over the four corners of a rectangle of coins. The one with the largest "
              "coordinates must go from heads to tails.",
          .position =
              "The heads as row,column, counted from 0; 1..4,2..9 is a block of them. All "
              "are one position.",
          .move_order = tartan_order,
          .method = "A head's value is the nim product of its coordinates. Any size.",
          .example = "corners 3,7 4,4",
          .other_names = {"Turning Corners", "coin turning", "二维翻硬币"},
          .make = [](std::string_view) {
            return std::make_unique<Tartan>("corners", twins_rule(), twins_rule());
          }};
}

}  // namespace grundy
