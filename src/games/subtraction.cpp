// Subtraction games: take an amount from a set. One range L..R has a formula; any other set has a
// table, and a finite one a proved period.

#include <algorithm>
#include <utility>

#include "core/misere_abilities.hpp"
#include "core/position_notation.hpp"
#include "core/stated_in_lua.hpp"
#include "core/text.hpp"
#include "formula/routine.hpp"
#include "games/family.hpp"
#include "games/sequence_evaluator.hpp"
#include "games/set_file.hpp"
#include "sequence/kernels.hpp"
#include "sequence/subtraction/amounts.hpp"

namespace grundy {
namespace {

class SubtractionEvaluator final : public SequenceEvaluator {
 public:
  SubtractionEvaluator(const SubtractionSet& set, Budget& budget)
      : SequenceEvaluator(make_subtraction_kernel(set, budget), budget),
        amounts_(set, subtraction::Amounts::Rule::in_set, budget) {}

 private:
  void tally_moves(const Game& game, const Natural& heap, const Natural& target,
                   MoveTally& tally) override {
    if (!target.fits_word()) return;
    const std::uint64_t n = stand_in(heap, sequence().period());
    // A table that proves a period is longer than every amount.
    for (const auto& [first, last] : amounts_.ranges_below(sequence().table().size())) {
      if (first > n) break;
      for (std::uint64_t taken = first; taken <= std::min(last, n); ++taken) {
        budget().tick();
        if (value_at(n - taken) != target.word()) continue;
        tally.add([&] { return game.leaving_heaps({heap - taken}); });
      }
    }
  }

  subtraction::Amounts amounts_;
};

constexpr std::string_view cpp_subtraction_loop = R"(unsigned short values[{0} + 1];
unsigned seen_at[{1} + 2];

void build_table() {{
  for (unsigned n = 1; n <= {0}; ++n) {{
    for (Int i = 0, taken = 0; i < {1} && (taken += GAPS[i]) <= n; ++i) seen_at[values[n - taken]] = n;
    while (seen_at[values[n]] == n) ++values[n];
  }}
}}

Int g(Int n) {{ return values[n]; }}
)";

constexpr std::string_view python_subtraction_loop = R"(from itertools import accumulate

values = []


def build_table():
    amounts = set(accumulate(GAPS))
    steps_back = []
    for n in range({0} + 1):
        if n in amounts:
            steps_back.append(-n)
        seen = {{values[step] for step in steps_back}}
        value = 0
        while value in seen:
            value += 1
        values.append(value)


def g(n):
    return values[n]
)";

class Subtraction : public Game,
                    public FastMethod,
                    public Programmable,
                    public EqualsNim,
                    public StatedInLua {
 public:
  Subtraction(const std::string& name, SubtractionSet set)
      : Game(name, traits_of_set("sub:" + set.to_string(), name)), set_(std::move(set)) {}

  bool moves(const Position& position, const MoveVisitor& visit) const override {
    return set_.for_each_range(position[0], [&](const Range<Natural>& amounts) {
      for (Natural taken = amounts.first; taken <= amounts.last; ++taken) {
        if (!visit(leaving_heaps({position[0] - taken}))) return false;
      }
      return true;
    });
  }

  std::string rule_file() const override {
    if (!set_.is_finite()) return "";
    std::string loops;
    for (const auto& [first, last] : set_.ranges())
      loops += fmt::format("for k = {}, math.min(n, {}) do move(n - k) end\n", first, last);
    return fmt::format("function moves(n) {} end", loops);
  }

  std::unique_ptr<Evaluator> evaluator(Budget& budget) const override {
    return std::make_unique<SubtractionEvaluator>(set_, budget);
  }

  std::optional<Routine> table_loop(const RoutineRequest& request) const override {
    // About a second of work, and 20 MB.
    const bool is_cpp = request.language == Language::cpp;
    const std::uint64_t most_steps = is_cpp ? 1'000'000'000 : 40'000'000;
    constexpr std::size_t most_amounts = 60'000;
    if (request.last > (is_cpp ? 10'000'000 : 2'000'000)) return std::nullopt;
    const std::uint64_t last = request.last.word();
    std::vector<std::uint32_t> gaps;
    std::uint64_t amount = 0;
    std::uint64_t steps = 0;
    const bool is_in_reach = set_.for_each_range(last, [&](const Range<Natural>& amounts) {
      for (std::uint64_t next = amounts.first.word(); next <= amounts.last.word(); ++next) {
        gaps.push_back(static_cast<std::uint32_t>(next - std::exchange(amount, next)));
        steps += last - next + 1;
        if (steps > most_steps || gaps.size() > most_amounts) return false;
      }
      return true;
    });
    if (!is_in_reach || gaps.empty()) return std::nullopt;
    Routine routine{.evidence =
                        "Proved: the program computes every value from the rules. GAPS "
                        "holds the differences between the amounts that a move may take.",
                    .setup = {"build_table()"}};
    routine.add_table("GAPS", gaps, request);
    routine.definitions.push_back(fmt::format(
        fmt::runtime(is_cpp ? cpp_subtraction_loop : python_subtraction_loop), last, gaps.size()));
    return routine;
  }

 private:
  SubtractionSet set_;
};

/// Take L..R. In each cycle of L + R heaps the value starts at 0 and rises by 1 every L heaps.
class RangeSubtraction final : public Subtraction,
                               public ClosedForm,
                               public HeapRule,
                               public Counting {
 public:
  RangeSubtraction(const std::string& name, const SubtractionSet& set)
      : Subtraction(name, set),
        least_(set.ranges()[0].first),
        most_(set.ranges()[0].last),
        cycle_(least_ + most_) {}

  std::optional<Natural> value(const Position& position) const override {
    return position[0] % cycle_ / least_;
  }

  bool moves_to(const Position& position, const Natural& target, MoveTally& tally) const override {
    const Natural& heap = position[0];
    if (heap < least_ || target * least_ >= cycle_) return true;
    const Natural highest = heap - least_;
    const Natural lowest = heap - std::min(heap, most_);
    // The heaps lowest..highest are fewer than a cycle, so they meet two cycles at most.
    const auto tally_cycle = [&](const Natural& start) {
      const Natural begin = std::max(lowest, start + target * least_);
      Natural end = std::min({highest + 1, start + (target + 1) * least_, start + cycle_});
      if (begin < end) tally.count(end - begin);
      for (; begin < end && tally.room() > 0; end -= 1) tally.list(leaving_heaps({end - 1}));
    };
    const Natural start = highest - highest % cycle_;
    tally_cycle(start);
    if (start > 0) tally_cycle(start - cycle_);
    return true;
  }

  std::unique_ptr<Evaluator> evaluator(Budget& /*budget*/) const override { return nullptr; }

  // Whole cycles, and the two parts of a cycle at the ends.
  std::optional<std::vector<ValueRun>> value_runs(const Natural& first,
                                                  const Natural& last) const override {
    std::vector<ValueRun> runs;
    const auto add = [&](const Natural& begin, const Natural& end, const Natural& times) {
      const Natural whole_from = std::min(end, (begin + least_ - 1) / least_ * least_);
      const Natural whole_to = std::max(whole_from, end - end % least_);
      runs.push_back({begin / least_, 1, (whole_from - begin) * times});
      runs.push_back({whole_from / least_, (whole_to - whole_from) / least_, least_ * times});
      runs.push_back({end / least_, 1, (end - whole_to) * times});
    };
    const Natural begin = first % cycle_;
    const Natural end = begin + (last - first + 1) % cycle_;
    add(0, cycle_, (last - first + 1) / cycle_);
    add(begin, std::min(end, cycle_), 1);
    if (end > cycle_) add(0, end - cycle_, 1);
    return runs;
  }

  std::optional<PeriodTheorem> period() const override {
    return PeriodTheorem{{.period = cycle_}, fmt::format("G(n) = {}.", formula()), least_};
  }

  std::string argument(const Position& /*position*/) const override {
    const std::string answer = fmt::format(
        "Whatever one player takes, the other can bring the two moves to a total of {}", cycle_);
    if (least_ > 1)
      return fmt::format("{}, so the values repeat after {} heaps: G(n) = {}.", answer, cycle_,
                         formula());
    return fmt::format(
        "{0}. So the value is the remainder after dividing by {1}, and a heap alone loses "
        "just when it is a multiple of {1}.",
        answer, cycle_);
  }

 private:
  std::string formula() const {
    if (least_ == 1) return fmt::format("n mod {}", cycle_);
    return fmt::format("floor((n mod {}) / {})", cycle_, least_);
  }

  Natural least_;
  Natural most_;
  Natural cycle_;
};

std::unique_ptr<Game> subtraction_game(const std::string& name, const SubtractionSet& set) {
  if (set.is_finite() && set.ranges().size() == 1) {
    return std::make_unique<RangeSubtraction>(name, set);
  }
  return std::make_unique<Subtraction>(name, set);
}

std::unique_ptr<Game> make_subtraction(std::string_view parameter) {
  const SubtractionSet set = SubtractionSet::parse(plain_punctuation(parameter));
  return subtraction_game("sub:" + set.to_string(), set);
}

std::unique_ptr<Game> load_subtraction(const std::string& parameter, const Sources& sources) {
  return subtraction_game("sub:" + parameter, read_set_file(parameter, sources));
}

std::unique_ptr<Game> make_bash(std::string_view parameter) {
  const std::string most = positive_parameter(parameter, "the M of bash:M").to_string();
  return std::make_unique<RangeSubtraction>("bash:" + most, SubtractionSet::parse("1.." + most));
}

}  // namespace

Family subtraction_family() {
  return {
      .name = "sub",
      .parameter = "SET",
      .summary = "take an amount that is in SET",
      .rules =
          "Take from one heap an amount that is in SET. SET mixes numbers, ranges like 2..7, and "
          "fib (Fibonacci numbers), squares, cubes, triangular, primes, pow2 (with 1) and "
          "factorials. sub:@FILE reads SET from a file.",
      .position = "The size of a heap.",
      .move_order = "Fewest stones first.",
      .method =
          "One range has a formula and a finite set a proved period, both for any size. An "
          "infinite set has a table, as far as memory allows.",
      .example = "sub:fib 1 5 7",
      .other_names = {"subtraction game", "S-Nim", "subtract a square", "stick game", "减法博弈"},
      .make = make_subtraction,
      .load = load_subtraction};
}

Family bash_family() {
  return {.name = "bash",
          .parameter = "M",
          .summary = "take 1 to M",
          .rules = "Take 1 to M stones from one heap. The same as sub:1..M.",
          .position = "The size of a heap.",
          .move_order = "Fewest stones first.",
          .method = "G(n) = n mod (M + 1). Any size.",
          .example = "bash:3 21",
          .other_names = {"Bash game", "Bachet's game", "the 21 game", "巴什博弈", "巴什博奕"},
          .make = make_bash};
}

}  // namespace grundy
