// Formulas that are put together from the expressions of a Bank.

#pragma once

#include <algorithm>
#include <vector>

#include "guess/patterns/bank.hpp"

namespace grundy {

/// Cases that are right at every probe.
struct Proposal {
  unsigned cost;
  Definition cases;
};

/// The cheapest proposals that are offered.
class Shortlist {
 public:
  /// Builds the cases only if they would be kept.
  template <class MakeCases>
  void offer(unsigned cost, MakeCases make_cases) {
    if (!wants(cost)) return;
    kept_.insert(std::ranges::upper_bound(kept_, cost, {}, &Proposal::cost), {cost, make_cases()});
    if (kept_.size() > most_kept) kept_.pop_back();
  }

  bool wants(unsigned cost) const { return kept_.size() < most_kept || cost < kept_.back().cost; }
  const std::vector<Proposal>& kept() const { return kept_; }

 private:
  static constexpr std::size_t most_kept = 150;
  std::vector<Proposal> kept_;
};

/// Offers formulas with these values at the probes.
void propose_values(const Bank& bank, const Behaviour& values, Shortlist& list, Budget& budget);

/// Offers tests that hold at exactly these probes.
void propose_tests(const Bank& bank, ProbeSet holds_at, Shortlist& list, Budget& budget);

/// A comparison of two of a bank's expressions.
struct Comparison {
  Op op;
  Bank::Id left;
  Bank::Id right;
  unsigned cost;
  ProbeSet holds_at;

  Comparison(const Bank& bank, Op relation, Bank::Id x, Bank::Id y);
  Expression expression(const Bank& bank) const;
};

/// The simple tests by which a formula may split into cases, cheapest first, each with its
/// opposite.
std::vector<Comparison> simple_tests(const Bank& bank);

}  // namespace grundy
