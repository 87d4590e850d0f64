// A set of probes is described by the comparisons that hold on all of it: one, or a few together,
// hold nowhere else. The same for its complement gives the tests joined by `or`.

#include <algorithm>
#include <unordered_set>

#include "guess/patterns/proposals.hpp"

namespace grundy {
namespace {

ProbeSet where_related(Op op, const Behaviour& x, const Behaviour& y) {
  const bool asks_equality = op == Op::equal || op == Op::unequal;
  const bool is_swapped = op == Op::greater || op == Op::at_most;
  const ProbeSet set =
      asks_equality ? probes_where([&](auto i) { return x[i] == y[i]; })
                    : probes_where([&](auto i) { return is_swapped ? y[i] < x[i] : x[i] < y[i]; });
  return op == Op::equal || op == Op::less || op == Op::greater ? set : ~set;
}

// Cheapest first, and one for each set of probes; but all that hold at exactly `goal`.
std::vector<Comparison> distinct_tests(std::vector<Comparison> tests, ProbeSet goal) {
  std::ranges::stable_sort(tests, {}, &Comparison::cost);
  std::unordered_set<ProbeSet> seen{0, all_probes};
  std::vector<Comparison> distinct;
  for (const Comparison& test : tests) {
    if (seen.insert(test.holds_at).second || test.holds_at == goal) distinct.push_back(test);
  }
  return distinct;
}

class NecessaryTests {
 public:
  NecessaryTests(const Bank& bank, ProbeSet goal, Budget& budget) : bank_(bank), goal_(goal) {
    for (std::size_t i = 0; i < probe_count; ++i) {
      if ((goal >> i & 1) != 0) probes_.push_back(i);
    }
    for (const Bank::Id x : bank.all()) {
      budget.tick();
      add_equalities(x);
    }
    for (const Bank::Id x : bank.first(20'000)) add_thresholds(x);
    for (const Bank::Id x : bank.first(4000)) {
      budget.tick();
      for (const Bank::Id y : bank.first(120)) add_orders(x, y);
    }
  }

  std::vector<Comparison> distinct() && { return distinct_tests(std::move(tests_), goal_); }

 private:
  void add(Op op, Bank::Id x, Bank::Id y) {
    const Comparison test(bank_, op, x, y);
    if (test.holds_at != all_probes) tests_.push_back(test);
  }

  template <class Relation>
  bool always_holds(Bank::Id x, Bank::Id y, Relation relation) const {
    return std::ranges::all_of(probes_, [&](auto i) { return relation(bank_[x][i], bank_[y][i]); });
  }

  // Expressions that agree on the goal meet in a hash table, so all pairs take linear time.
  void add_equalities(Bank::Id x) {
    constexpr std::size_t most_partners = 3;
    std::vector<Bank::Id>& partners = alike_[bank_.fingerprint(bank_[x], goal_)];
    for (const Bank::Id y : partners) add(Op::equal, x, y);
    if (partners.size() < most_partners) partners.push_back(x);
  }

  void add_thresholds(Bank::Id x) {
    const auto [least, most] = std::ranges::minmax(
        probes_ | std::views::transform([&](std::size_t i) { return bank_[x][i]; }));
    if (most <= Bank::largest_constant) add(Op::at_most, x, most);
    if (least > 0 && least <= Bank::largest_constant) add(Op::at_least, x, least);
    for (const Bank::Id constant : {1, 2}) {
      if (always_holds(x, constant, std::not_equal_to())) add(Op::unequal, x, constant);
    }
  }

  void add_orders(Bank::Id x, Bank::Id y) {
    if (y >= x) return;
    if (always_holds(x, y, std::less_equal()))
      add(always_holds(x, y, std::less()) ? Op::less : Op::at_most, x, y);
    if (always_holds(y, x, std::less_equal()))
      add(always_holds(y, x, std::less()) ? Op::less : Op::at_most, y, x);
  }

  const Bank& bank_;
  ProbeSet goal_;
  std::vector<std::size_t> probes_;
  std::unordered_map<std::uint64_t, std::vector<Bank::Id>> alike_;
  std::vector<Comparison> tests_;
};

void offer_conjunctions(const Bank& bank, ProbeSet goal, bool is_negated, Shortlist& list,
                        Budget& budget) {
  const auto offer = [&](std::initializer_list<const Comparison*> tests) {
    ProbeSet holds_at = all_probes;
    unsigned cost = 0;
    for (const Comparison* const test : tests) {
      holds_at &= test->holds_at;
      cost += 1 + test->cost;
    }
    if (holds_at != goal) return;
    list.offer(cost, [&] {
      Expression all = Expression::truth(true);
      for (const Comparison* const test : tests) all = both(all, test->expression(bank));
      return always(is_negated ? negated(all) : all);
    });
  };
  std::vector<Comparison> tests = NecessaryTests(bank, goal, budget).distinct();
  for (const Comparison& test : tests) offer({&test});
  std::erase_if(tests, [&](const Comparison& test) { return test.holds_at == goal; });
  constexpr std::size_t in_pairs = 1500;
  constexpr std::size_t in_triples = 100;
  for (std::size_t k = 0; k < std::min(tests.size(), in_pairs); ++k) {
    budget.tick();
    for (std::size_t j = 0; j < k; ++j) {
      offer({&tests[j], &tests[k]});
      for (std::size_t i = 0; i < j && k < in_triples; ++i)
        offer({&tests[i], &tests[j], &tests[k]});
    }
  }
}

}  // namespace

Comparison::Comparison(const Bank& bank, Op relation, Bank::Id x, Bank::Id y)
    : op(relation),
      left(x),
      right(y),
      cost(bank.cost(x) + bank.cost(y) +
           (relation == Op::equal || relation == Op::unequal ? 0 : 1)),
      holds_at(where_related(relation, bank[x], bank[y])) {}

Expression Comparison::expression(const Bank& bank) const {
  return {op, {bank.expression(left), bank.expression(right)}};
}

std::vector<Comparison> simple_tests(const Bank& bank) {
  std::vector<Comparison> tests;
  const auto add = [&](Bank::Id x, Bank::Id y) {
    for (const Op op : {Op::equal, Op::unequal, Op::less, Op::at_least, Op::greater, Op::at_most})
      tests.emplace_back(bank, op, x, y);
  };
  for (const Bank::Id x : bank.first(400)) {
    for (const Bank::Id constant : {0, 1, 2, 3}) add(x, constant);
  }
  for (const Bank::Id x : bank.first(60)) {
    for (const Bank::Id y : bank.first(8)) add(y, x);
  }
  tests = distinct_tests(std::move(tests), all_probes);
  std::erase_if(tests, [](const Comparison& test) { return test.holds_at == all_probes; });
  return tests;
}

void propose_tests(const Bank& bank, ProbeSet holds_at, Shortlist& list, Budget& budget) {
  if (holds_at == 0 || holds_at == all_probes) {
    list.offer(0, [&] { return always(Expression::truth(holds_at != 0)); });
    return;
  }
  offer_conjunctions(bank, holds_at, false, list, budget);
  offer_conjunctions(bank, ~holds_at, true, list, budget);
}

}  // namespace grundy
