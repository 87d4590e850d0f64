// The last operation of a formula is solved for and not enumerated, which reaches formulas twice as
// long as the bank's.

#include <algorithm>
#include <unordered_set>

#include "guess/patterns/proposals.hpp"

namespace grundy {
namespace {

class ValueProposer {
 public:
  ValueProposer(const Bank& bank, const Behaviour& values, Shortlist& list, Budget& budget)
      : bank_(bank), values_(values), list_(list), budget_(budget) {}

  // values = step(x) + offset
  void by_a_step() {
    constexpr std::int64_t largest_offset = 3;
    for (const Bank::Id x : bank_.first()) {
      budget_.tick();
      for (const Bank::Step& step : Bank::steps()) {
        const auto excess = [&](std::size_t i) {
          constexpr std::uint64_t far_off = INT64_MAX;
          return values_[i] -
                 static_cast<std::int64_t>(std::min(step(bank_[x][i]).value_or(far_off), far_off));
        };
        const std::int64_t offset = excess(0);
        if (std::abs(offset) > largest_offset ||
            !at_every_probe([&](auto i) { return excess(i) == offset; }))
          continue;
        offer(bank_.cost(x) + step.cost + (offset != 0),
              [&] { return shifted(step(bank_.expression(x)), offset); });
      }
    }
  }

  // values = x + y, x - y or x ~ y, where y may be 0
  void by_an_inverse() {
    const std::uint64_t goal = bank_.fingerprint(values_);
    for (const Bank::Id y : bank_.all()) {
      budget_.tick();
      const auto join = [&](Op op, std::uint64_t fingerprint) {
        const std::optional<Bank::Id> x = bank_.find(fingerprint);
        if (!x || (op != Op::subtract && *x < y)) return;
        offer(bank_.cost(*x) + (y == 0 ? 0 : 1 + bank_.cost(y)), [&] {
          return y == 0 ? bank_.expression(*x)
                        : folded(op, {bank_.expression(*x), bank_.expression(y)});
        });
      };
      join(Op::add, goal - bank_.fingerprint(y));
      join(Op::subtract, goal + bank_.fingerprint(y));
      Behaviour rest;
      std::ranges::transform(values_, bank_[y], rest.begin(), std::bit_xor());
      join(Op::bit_xor, bank_.fingerprint(rest));
    }
  }

  // values = x // y, x % y or x * y, for a simple y
  void by_a_quotient() {
    constexpr std::size_t simple = 250;
    for (const Bank::Id x : bank_.first()) {
      budget_.tick();
      for (const Bank::Id y : bank_.first(simple)) {
        const auto join = [&](Op op, auto holds) {
          if (!at_every_probe([&](auto i) { return holds(bank_[x][i], bank_[y][i], values_[i]); }))
            return;
          offer(bank_.cost(x) + 1 + bank_.cost(y),
                [&] { return folded(op, {bank_.expression(x), bank_.expression(y)}); });
        };
        using Word = std::uint64_t;
        join(Op::divide, [](Word a, Word b, Word value) { return a - value * b < b; });
        join(Op::multiply, [](Word a, Word b, Word value) { return a * b == value; });
        join(Op::remainder, [](auto a, auto b, auto value) { return value < b && a % b == value; });
      }
    }
  }

  // values = T[x]
  void by_a_table() {
    constexpr std::uint32_t longest = 12;
    for (const Bank::Id x : bank_.first()) {
      if (bank_.largest(x) >= longest) continue;
      std::vector<std::uint32_t> table(bank_.largest(x) + 1);
      for (std::size_t i = 0; i < probe_count; ++i) table[bank_[x][i]] = values_[i];
      if (!at_every_probe([&](auto i) { return table[bank_[x][i]] == values_[i]; })) continue;
      offer(bank_.cost(x) + bank_.largest(x) + 2,
            [&] { return Expression::lookup(table, bank_.expression(x)); });
    }
  }

  // Two or three cases, whose terms are each right at some of the probes.
  void by_cases() {
    constexpr int least_evidence = 3;
    constexpr std::size_t most_terms = 4000;
    std::unordered_set<ProbeSet> seen;
    for (const Bank::Id x : bank_.all()) {
      const ProbeSet right = probes_where([&](auto i) { return bank_[x][i] == values_[i]; });
      const int needed = x <= Bank::largest_constant ? 1 : least_evidence + 2 * (bank_.cost(x) > 3);
      if (std::popcount(right) >= needed && seen.insert(right).second) terms_.push_back({x, right});
    }
    // Of the dear terms, those that are right most often.
    if (terms_.size() > most_terms) {
      std::stable_sort(terms_.begin() + most_terms / 4, terms_.end(), [](auto x, auto y) {
        return std::popcount(x.right_at) > std::popcount(y.right_at);
      });
      terms_.resize(most_terms);
    }
    std::ranges::stable_sort(terms_, {}, [&](const Term& term) { return bank_.cost(term.id); });

    const std::vector<Comparison> tests = simple_tests(bank_);
    constexpr std::size_t most_first_cases = 24;
    std::size_t first_cases = 0;
    for (const Comparison& first : tests) {
      if (!split({&first}) || ++first_cases > most_first_cases) continue;
      for (const Comparison& second : tests | std::views::take(400)) split({&first, &second});
    }
  }

 private:
  struct Term {
    Bank::Id id;
    ProbeSet right_at;
  };

  template <class Test>
  static bool at_every_probe(Test test) {
    return std::ranges::all_of(std::views::iota(std::size_t{0}, probe_count), test);
  }

  template <class MakeExpression>
  void offer(unsigned cost, MakeExpression make) {
    list_.offer(cost, [&] { return always(make()); });
  }

  // Offers the cases that these tests make. Returns whether each test found a term.
  bool split(std::initializer_list<const Comparison*> tests) {
    budget_.tick();
    ProbeSet left = all_probes;
    unsigned cost = 0;
    std::vector<Bank::Id> chosen;
    const auto cover = [&](ProbeSet probes) {
      const auto term =
          std::ranges::find_if(terms_, [&](const Term& t) { return (probes & ~t.right_at) == 0; });
      if (probes == 0 || term == terms_.end()) return false;
      chosen.push_back(term->id);
      cost += bank_.cost(term->id);
      left &= ~probes;
      return true;
    };
    for (const Comparison* const test : tests) {
      if (!cover(left & test->holds_at)) return false;
      cost += test->cost;
    }
    if (!cover(left)) return true;
    list_.offer(cost, [&] {
      Definition cases;
      for (const Comparison* const test : tests)
        cases.push_back({test->expression(bank_), bank_.expression(chosen[cases.size()])});
      cases.push_back({Expression::truth(true), bank_.expression(chosen.back())});
      return cases;
    });
    return true;
  }

  const Bank& bank_;
  const Behaviour& values_;
  Shortlist& list_;
  Budget& budget_;
  std::vector<Term> terms_;
};

}  // namespace

void propose_values(const Bank& bank, const Behaviour& values, Shortlist& list, Budget& budget) {
  ValueProposer proposer(bank, values, list, budget);
  proposer.by_an_inverse();
  proposer.by_a_step();
  proposer.by_a_quotient();
  proposer.by_a_table();
  proposer.by_cases();
}

}  // namespace grundy
