// Schuh's game of divisors. Strategy stealing names the winner and no move; a search finds values
// for small n.
//
// A position is n, followed by the numbers that were chosen and divide no other chosen one.

#include <algorithm>
#include <array>
#include <bit>
#include <boost/unordered/unordered_flat_map.hpp>

#include "core/position_notation.hpp"
#include "core/text.hpp"
#include "games/family.hpp"
#include "grundy/error.hpp"

namespace grundy {
namespace {

bool is_removed(const Position& position, const Natural& number) {
  return std::any_of(position.begin() + 1, position.end(),
                     [&](const Natural& chosen) { return chosen % number == 0; });
}

Position after_choosing(const Position& position, const Natural& number) {
  Position next{position[0]};
  std::copy_if(position.begin() + 1, position.end(), std::back_inserter(next),
               [&](const Natural& chosen) { return number % chosen != 0; });
  next.insert(std::upper_bound(next.begin() + 1, next.end(), number), number);
  return next;
}

Position read_divisor_set(std::string_view word) {
  Position position;
  for (const std::string_view item : split_words(word, ":")) {
    const Natural number = Natural::parse(item);
    if (position.empty()) {
      position.push_back(number);
    } else if (number == 0 || number > position[0]) {
      throw BadInput(fmt::format("{} chooses {}, which is not in 1..{}", in_quotes(word),
                                 abridged(number), abridged(position[0])));
    } else if (!is_removed(position, number)) {
      position = after_choosing(position, number);
    }
  }
  if (position.empty())
    throw BadInput(fmt::format("{} is no position; write 12, or 12:4:6", in_quotes(word)));
  return position;
}

/// Memoised mex over sets as bits, split into the parts that divisibility connects.
class DivisorSearch final : public Evaluator {
 public:
  explicit DivisorSearch(Budget& budget) : budget_(budget), claim_(budget, "the search") {
    for (unsigned i = 0; i < largest; ++i) {
      for (unsigned j = i; j < largest; j += i + 1) {
        divisors_[j] |= Set{1} << i;
        related_[j] |= Set{1} << i;
        related_[i] |= Set{1} << j;
      }
    }
  }

  std::optional<ExactValue> value(const Position& position, Effort effort) override {
    if (position[0] > largest) {
      if (effort == Effort::modest) return std::nullopt;
      throw OutOfReach(fmt::format(
          "no formula for its values is known, and the search ends at n = {}", largest));
    }
    const auto n = static_cast<unsigned>(position[0].word());
    Set set = 0;
    for (unsigned i = 0; i < n; ++i) set |= Set{!is_removed(position, i + 1)} << i;
    return ExactValue{value_of(set), Basis::computed};
  }

 private:
  using Set = std::uint64_t;  // Bit i stands for the number i + 1.
  static constexpr unsigned largest = 63;

  unsigned value_of(Set set) {
    unsigned total = 0;
    while (set != 0) {
      Set part = set & -set;
      for (Set pending = part; pending != 0;) {
        const Set found = related_[std::countr_zero(pending)] & set & ~part;
        pending = (pending & (pending - 1)) | found;
        part |= found;
      }
      total ^= std::has_single_bit(part) ? 1 : value_of_connected(part);
      set &= ~part;
    }
    return total;
  }

  unsigned value_of_connected(Set set) {
    if (const auto known = values_.find(set); known != values_.end()) return known->second;
    std::uint64_t reached = 0;
    for (Set rest = set; rest != 0; rest &= rest - 1) {
      reached |= std::uint64_t{1} << value_of(set & ~divisors_[std::countr_zero(rest)]);
    }
    if (values_.size() % 4096 == 0) {
      constexpr std::uint64_t bytes_while_rehashing = 60;
      claim_.resize(values_.size(), bytes_while_rehashing);
      budget_.report({"positions searched", values_.size()});
    }
    return values_[set] = static_cast<std::uint8_t>(std::countr_one(reached));
  }

  Budget& budget_;
  MemoryClaim claim_;
  std::array<Set, largest> divisors_{};
  std::array<Set, largest> related_{};
  boost::unordered_flat_map<Set, std::uint8_t> values_;
};

class Divisors final : public Game {
 public:
  Divisors() : Game("divisors") {}

  std::string_view noun() const override { return "set"; }

  Sum read(std::string_view text) const override {
    return read_each_word(*this, text, read_divisor_set);
  }
  std::string write(const Position& position) const override { return joined(position, ":"); }

  std::string describe(const Position& from, const Move& move,
                       std::string_view subject) const override {
    const Position& to = move.leaves[0].position;
    const auto chosen = std::find_if(
        to.begin() + 1, to.end(), [&](const Natural& number) { return !is_removed(from, number); });
    return fmt::format("remove {} and its divisors from {}", *chosen, subject);
  }

  bool moves(const Position& position, const MoveVisitor& visit) const override {
    for (Natural number = 1; number <= position[0]; ++number) {
      if (is_removed(position, number)) continue;
      if (!visit(leaving(after_choosing(position, number)))) return false;
    }
    return true;
  }

  std::optional<Winner> winner(const Position& position) const override {
    if (position.size() > 1) return std::nullopt;
    return position[0] == 0 ? Winner::second : Winner::first;
  }

  std::optional<Natural> count_losing(const Natural& first,
                                      const Natural& /*last*/) const override {
    return first == 0;
  }

  std::unique_ptr<Evaluator> evaluator(Budget& budget) const override {
    return std::make_unique<DivisorSearch>(budget);
  }

  std::string argument(const Position& position) const override {
    if (winner(position) != Winner::first) return "";
    return "By strategy stealing, the full set alone is a win. Suppose that the first player "
           "removes only 1. If that wins, good. If the opponent has a winning reply, the first "
           "player could have made that move at once, since every move removes 1 too. This proves "
           "that a winning move exists, and does not say which.";
  }
};

}  // namespace

Family divisors_family() {
  return {
      .name = "divisors",
      .summary = "remove a number of 1..n with its divisors",
      .rules = "Choose a number that is still in the set, and remove it with all its divisors.",
      .position = "n is the set 1..n, and 12:4:9 is what is left of 1..12 after choosing 4 and 9.",
      .move_order = "Smallest number first.",
      .method =
          "Winner of a full set by strategy stealing, at any size. Values and moves by search, up "
          "to n = 63.",
      .example = "divisors 12",
      .other_names = {"Schuh's game of divisors", "divisor game", "约数博弈"},
      .make = [](std::string_view) { return std::make_unique<Divisors>(); }};
}

}  // namespace grundy
