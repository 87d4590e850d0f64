// Fibonacci Nim. Whinihan (1963): write the heap as a sum of Fibonacci numbers, no two of them
// neighbours (Zeckendorf's form). The player to move wins exactly when the least may be taken.
//
// A position is the heap n alone before the first move, and n,limit afterwards.

#include <algorithm>

#include "core/illustration.hpp"
#include "core/position_notation.hpp"
#include "core/text.hpp"
#include "formula/formula.hpp"
#include "formula/routine.hpp"
#include "games/classics/fibonacci_table.hpp"
#include "games/family.hpp"
#include "grundy/error.hpp"

namespace grundy {
namespace {

// Smallest first.
std::vector<Natural> zeckendorf_terms(Natural number) {
  Natural term = 1;
  Natural next = 2;
  while (next <= number) term = std::exchange(next, term + next);
  std::vector<Natural> terms;
  for (; number != 0; next = std::exchange(term, next - term)) {
    if (term > number) continue;
    number -= term;
    terms.push_back(term);
  }
  std::ranges::reverse(terms);
  return terms;
}

class FibonacciNim final : public Game,
                           public ClosedForm,
                           public Symmetry,
                           public Counting,
                           public Illustrated,
                           public FastMethod,
                           public Programmable {
 public:
  FibonacciNim() : Game("fibonacci-nim") {}

  Sum read(std::string_view text) const override {
    for (const std::string_view word : split_words(text)) refuse_limit_as_thousands(word);
    Sum sum = read_number_groups(*this, text);
    for (Component& component : sum) {
      Position& position = component.position;
      if (position.size() > 2) {
        throw BadInput(
            fmt::format("{} has {} numbers; write a heap as 20, a heap with the most that may be "
                        "taken as 20,4, and put spaces between heaps",
                        in_quotes(write(position)), position.size()));
      }
      position.back() = std::min(position.back(), position.front());
    }
    return sum;
  }

  std::string describe(const Position& from, const Move& move,
                       std::string_view subject) const override {
    std::string text = Game::describe(from, move, subject);
    if (move.leaves.empty()) return text;
    return fmt::format("{} with a limit of {}", text, move.leaves[0].position[1]);
  }

  std::optional<Sketch> sketch(const Position& start, const Position& position,
                               const Move* move) const override {
    Position after = position_after(position, move);
    if (after.empty()) after = {0};
    std::optional<Sketch> drawn = sketch_one_heap(start[0], position[0], after[0]);
    if (drawn && after[0] != 0)
      drawn->figure.caption += fmt::format("; take at most {}", fibonacci_limit(after));
    return drawn;
  }

  bool moves(const Position& position, const MoveVisitor& visit) const override {
    const Natural limit = fibonacci_limit(position);
    for (Natural taken = 1; taken <= limit; ++taken) {
      if (!visit(taking(position[0], taken))) return false;
    }
    return true;
  }

  Position canonical(Position position) const override {
    return {position[0], fibonacci_limit(position)};
  }

  std::optional<Winner> winner(const Position& position) const override {
    const std::vector<Natural> terms = zeckendorf_terms(position[0]);
    return !terms.empty() && terms[0] <= fibonacci_limit(position) ? Winner::first : Winner::second;
  }

  // What is left must have no term up to twice the take. So the take consists of the least terms.
  bool moves_to(const Position& position, const Natural& target, MoveTally& tally) const override {
    if (target != 0) return false;
    const std::vector<Natural> terms = zeckendorf_terms(position[0]);
    const Natural limit = fibonacci_limit(position);
    Natural taken = 0;
    for (std::size_t i = 0; i < terms.size() && (taken += terms[i]) <= limit; ++i) {
      if (i + 1 < terms.size() && terms[i + 1] <= 2 * taken) continue;
      tally.add([&] { return taking(position[0], taken); });
    }
    return true;
  }

  // At the start the heaps that lose are 0 and the Fibonacci numbers.
  std::optional<Natural> count_losing(const Natural& first, const Natural& last) const override {
    Natural count = first == 0 ? 1 : 0;
    for (Natural term = 1, next = 2; term <= last; term = std::exchange(next, term + next)) {
      if (term >= first) ++count;
    }
    return count;
  }

  std::unique_ptr<Evaluator> evaluator(Budget& budget) const override {
    return std::make_unique<FibonacciTable>(budget);
  }

  std::optional<Routine> routine(const RoutineRequest& request) const override {
    const Expression heap = Expression::variable(0);
    return routine_of({About::losing, 1, {always(equals({Op::lowest_fibonacci, {heap}}, heap))}},
                      request,
                      "Proved: at the start, a heap loses if it is 0 or a Fibonacci number.");
  }

  std::string argument(const Position& position) const override {
    std::vector<Natural> terms = zeckendorf_terms(position[0]);
    if (terms.empty()) return "";
    constexpr std::size_t most_shown = 8;
    std::vector<std::string> shown;
    if (terms.size() > most_shown) shown.emplace_back("...");
    for (std::size_t i = std::min(terms.size(), most_shown); i-- > 0;) {
      shown.push_back(abridged(terms[i]));
    }
    const Natural limit = fibonacci_limit(position);
    return fmt::format(
        "As a sum of Fibonacci numbers, no two of them neighbours, the heap is {}. Alone it wins "
        "exactly when the least of them may be taken: the next is more than twice as large, so the "
        "opponent cannot do the same. At most {} may be taken here, so it {}.",
        joined(shown, " + "), abridged(limit), terms[0] <= limit ? "wins" : "loses");
  }

 private:
  // 500,200 is a fair position, but in 12,500 the limit would be past the heap.
  static void refuse_limit_as_thousands(std::string_view word) {
    const std::size_t comma = word.find(',');
    if (comma != 3 || word.substr(0, 3) < word.substr(4, 3)) refuse_thousands(word);
  }

  Move taking(const Natural& heap, const Natural& taken) const {
    if (taken == heap) return {};
    return leaving({heap - taken, std::min(2 * taken, heap - taken)});
  }
};

}  // namespace

Family fibonacci_nim_family() {
  return {.name = "fibonacci-nim",
          .summary = "take at most twice the last take",
          .rules =
              "The first move in a heap takes some stones but not all. Each later move there "
              "takes at most twice as many as the one before.",
          .position = "A fresh heap n, or n,limit where at most `limit` may be taken.",
          .move_order = "Fewest stones first.",
          .method =
              "Winner and winning moves by Zeckendorf's form of the heap, at any size. Values "
              "by a table.",
          .example = "fibonacci-nim 20",
          .other_names = {"Fibonacci Nim", "Whinihan's game", "斐波那契博弈"},
          .make = [](std::string_view) { return std::make_unique<FibonacciNim>(); }};
}

}  // namespace grundy
