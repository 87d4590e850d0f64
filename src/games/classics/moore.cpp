// Moore's Nim. Moore (1910): write the heaps in binary; the position loses when the ones in every
// column number a multiple of K + 1. Jenkyns and Mayberry (1980) found the positions of value 1,
// and all values of K + 1 heaps. No formula for the other values is known.

#include <algorithm>
#include <numeric>

#include "core/arithmetic.hpp"
#include "core/illustration.hpp"
#include "core/text.hpp"
#include "formula/routine.hpp"
#include "games/classics/moore_columns.hpp"
#include "games/classics/moore_table.hpp"
#include "games/classics/number_row.hpp"
#include "games/family.hpp"

namespace grundy {
namespace {

Natural stones_in(const Position& heaps) {
  Natural stones = 0;
  for (const Natural& heap : heaps) stones += heap;
  return stones;
}

std::size_t filled_heaps(const Position& heaps) {
  return heaps.size() - std::ranges::count(heaps, 0);
}

// Jenkyns and Mayberry's formula, for K + 1 heaps, none empty, and K above 1.
Natural value_with_one_heap_spare(const Position& heaps) {
  const Natural least = std::ranges::min(heaps);
  Natural stones = stones_in(heaps);
  const Natural excess = stones - least * heaps.size();
  const Natural triangle = excess * (excess + 1) >> 1;
  return least <= triangle ? stones : triangle + (least - triangle - 1) % (excess + 1);
}

class Moore final : public NumberRowGame,
                    public ClosedForm,
                    public Symmetry,
                    public Illustrated,
                    public Teachable,
                    public FastMethod,
                    public Programmable {
 public:
  Moore(const Natural& most, Budget& budget)
      : NumberRowGame(fmt::format("moore:{}", most), "position", budget),
        most_(std::min<std::uint64_t>(saturated(most), INT32_MAX)) {}

  std::string describe(const Position& from, const Move& move,
                       std::string_view subject) const override {
    const Position& to = move.leaves[0].position;
    std::vector<std::string> takes;
    for (std::size_t i = 0; i < from.size(); ++i) {
      if (to[i] == from[i]) continue;
      budget().check();
      takes.push_back(fmt::format("{} from heap {}", from[i] - to[i], i + 1));
    }
    return fmt::format("take {} of {}", listed(takes), subject);
  }

  std::optional<Sketch> sketch(const Position& start, const Position& position,
                               const Move* move) const override {
    return sketch_heaps(start, position, position_after(position, move),
                        [](std::size_t line) { return fmt::format("heap {}", line + 1); });
  }

  std::optional<Lesson::Columns> columns(const Position& position) const override {
    Lesson::Columns heaps{.modulus = std::uint64_t{most_} + 1};
    for (std::size_t i = 0; i < position.size(); ++i)
      heaps.terms.push_back({fmt::format("heap {}", i + 1), position[i]});
    return heaps;
  }

  // Counts down like an odometer, on which at most K wheels may have left their start.
  bool moves(const Position& position, const MoveVisitor& visit) const override {
    Position left = position;
    std::size_t touched = 0;
    for (std::size_t i = left.size(); i-- > 0;) {
      if (left[i] != position[i]) --touched;
      if (left[i] == 0 || touched == most_) {
        left[i] = position[i];
        continue;
      }
      left[i] -= 1;
      ++touched;
      if (!visit(leaving_row(left))) return false;
      i = left.size();
    }
    return true;
  }

  Position canonical(Position position) const override {
    unsigned steps = 0;
    std::ranges::sort(position, [&](const Natural& a, const Natural& b) {
      if (++steps % 65536 == 0) budget().check();
      return a > b;
    });
    position.resize(std::max<std::size_t>(filled_heaps(position), 1));
    return position;
  }

  std::optional<Natural> value(const Position& position) const override {
    if (most_ == 1) {
      Natural total = 0;
      for (const Natural& heap : position) total ^= heap;
      return total;
    }
    const std::size_t filled = filled_heaps(position);
    if (filled <= most_) return stones_in(position);
    if (filled == most_ + 1) return value_with_one_heap_spare(canonical(position));
    const MooreColumns columns(position, most_, budget());
    for (const bool is_one : {false, true}) {
      if (columns.has_value(is_one)) return is_one;
    }
    return std::nullopt;
  }

  std::optional<Winner> winner(const Position& position) const override {
    return MooreColumns(position, most_, budget()).has_value(false) ? Winner::second
                                                                    : Winner::first;
  }

  bool moves_to(const Position& position, const Natural& target, MoveTally& tally) const override {
    if (most_ == 1) {
      tally_nim_moves(position, target, tally);
    } else if (target <= 1) {
      MooreColumns(position, most_, budget()).tally_moves(target == 1, *this, tally);
    } else if (target < stones_in(position)) {  // No value is more than the number of stones.
      if (has_few_moves(position)) return false;
      if (filled_heaps(position) <= most_) tally.list(leaving_stones(position, target));
      tally.give_up_count();
    }
    return true;
  }

  std::unique_ptr<Evaluator> evaluator(Budget& budget) const override {
    return std::make_unique<MooreTable>(*this, most_, budget);
  }

  std::optional<Routine> routine(const RoutineRequest& request) const override {
    return routine_of(Routine::Gives::loss,
                      fmt::format(R"(bool loses(const std::vector<Int>& h) {{
  for (int bit = 0; bit < {0}; ++bit) {{
    Int ones = 0;
    for (std::size_t i = 0; i < h.size(); ++i) ones += h[i] >> bit & 1;
    if (ones % {1} != 0) return false;
  }}
  return true;
}}
)",
                                  request.last.bit_width(), most_ + 1),
                      fmt::format(R"(def loses(h):
    return all(sum(x >> bit & 1 for x in h) % {1} == 0 for bit in range({0}))
)",
                                  request.last.bit_width(), most_ + 1),
                      request,
                      "Proved: by Moore's theorem, heaps lose if the ones in each binary place "
                      "number a multiple of K + 1.");
  }

  std::string argument(const Position& position) const override {
    if (most_ == 1) return "Taking from one heap is Nim, so the value is the XOR of the heaps.";
    if (filled_heaps(position) <= most_) {
      return "One move may take from all these heaps, so they play as a single Nim heap of all "
             "their stones.";
    }
    const MooreColumns columns(position, most_, budget());
    std::string text = fmt::format(
        "By Moore's theorem, write the heaps in binary: the position alone loses exactly when the "
        "ones in every column number a multiple of {}. ",
        most_ + 1);
    const std::optional<std::uint64_t> column = columns.highest_unbalanced();
    if (!column) return text + "They do here, so it loses.";
    text += fmt::format("In the column of 2^{} they number {}, so it wins.", *column,
                        columns.ones(*column));
    return value(position) ? text + " Its value is by a formula of Jenkyns and Mayberry." : text;
  }

 private:
  void tally_nim_moves(const Position& position, const Natural& target, MoveTally& tally) const {
    const Natural change = *value(position) ^ target;
    for (std::size_t i = position.size(); i-- > 0;) {
      if ((position[i] ^ change) > position[i]) continue;
      tally.add([&] {
        Position left = position;
        left[i] ^= change;
        return leaving_row(std::move(left));
      });
    }
  }

  // Whether the solver can value the moves one by one.
  bool has_few_moves(const Position& position) const {
    constexpr std::size_t most_touched = 32;  // More heaps than this give too many moves anyway.
    std::vector<double> ways(std::min(most_, most_touched) + 1);  // By the heaps touched.
    ways[0] = 1;
    for (const Natural& heap : position) {
      for (std::size_t touched = ways.size() - 1; touched > 0 && heap != 0; --touched)
        ways[touched] += ways[touched - 1] * static_cast<double>(saturated(heap));
    }
    return std::reduce(ways.begin() + 1, ways.end()) * static_cast<double>(position.size()) < 3e6;
  }

  Move leaving_stones(Position position, Natural stones) const {
    for (Natural& heap : position) {
      heap = std::min(heap, stones);
      stones -= heap;
    }
    return leaving_row(std::move(position));
  }

  std::size_t most_;
};

}  // namespace

Family moore_family() {
  return {.name = "moore",
          .parameter = "K",
          .summary = "take from up to K heaps at once",
          .rules = "Choose up to K heaps, and take one or more stones from each.",
          .position = "The sizes of the heaps. All numbers are one position.",
          .move_order =
              "Fewest stones from the first heap first, then from the second, and so on. "
              "Where thousands win, those listed are a sample.",
          .method =
              "Winner and winning moves by Moore's theorem, at any size. Values by a formula "
              "for up to K + 1 heaps, and else by a table or a search.",
          .example = "moore:2 3 5 6 9",
          .other_names = {"Moore's Nim", "Nim-k", "index-k Nim", "k-Nim"},
          .make_with_budget = [](std::string_view most, Budget& budget) {
            return std::make_unique<Moore>(positive_parameter(most, "the number K of moore:K"),
                                           budget);
          }};
}

}  // namespace grundy
