// An all-but game is a subtraction game whose amounts are the gaps of a set. Those are few, wide
// ranges, and the values grow without end, which is just what sliding counts are good at.

#include "core/arithmetic.hpp"
#include "core/text.hpp"
#include "sequence/kernels.hpp"
#include "sequence/subtraction/amounts.hpp"
#include "sequence/subtraction/method.hpp"
#include "sequence/subtraction/sliding_counts.hpp"

namespace grundy::subtraction {
namespace {

class AllButKernel final : public Kernel {
 public:
  AllButKernel(SubtractionSet set, Budget& budget)
      : budget_(budget),
        amounts_(std::move(set), Amounts::Rule::not_in_set, budget),
        counts_(budget) {}

  std::string rules() const override { return "allbut:" + amounts_.set().to_string(); }

  void extend(ValueTable& values, std::uint64_t last) override {
    while (values.size() <= last) {
      const Stage stage = Stage::after(values.size(), last, budget_);
      counts_.extend(values, amounts_.ranges_below(stage.end), stage);
    }
  }

  double cost(std::uint64_t last) const override {
    return sliding_counts_cost(static_cast<double>(last),
                               amounts_.set().estimated_ranges(last) + 1);
  }

  Periodicity periodicity() const override {
    return amounts_.set().is_finite() ? Periodicity::certain : Periodicity::unprovable;
  }

  std::uint64_t earliest_proof() const override {
    return amounts_.set().is_finite() ? window() : 0;
  }

  std::optional<ProvedPeriod> prove_period(const ValueTable& values) const override {
    if (!amounts_.set().is_finite()) return std::nullopt;
    const std::optional<Period> period = find_arithmetic_repetition(values, window(), budget_);
    if (!period) return std::nullopt;
    return ProvedPeriod{
        *period, period->preperiod + period->length + window() - 1,
        fmt::format("No amount above {} is excluded, so any {} values in a row fix the next, and "
                    "raising them all raises it as much. Those from heap {} return at heap {}, "
                    "raised by {}.",
                    amounts_.largest_member(), window(), period->preperiod,
                    period->preperiod + period->length, period->saltus)};
  }

 private:
  // With M the largest excluded amount, every heap before n-M is an option of n. Their values are
  // 0..h for some h, which one of the last M+1 of them has. So 2M+1 values fix the next.
  std::uint64_t window() const { return saturated(2 * Natural(amounts_.largest_member()) + 1); }

  Budget& budget_;
  Amounts amounts_;
  SlidingCounts counts_;
};

}  // namespace
}  // namespace grundy::subtraction

std::unique_ptr<grundy::Kernel> grundy::make_all_but_kernel(SubtractionSet set, Budget& budget) {
  return std::make_unique<subtraction::AllButKernel>(std::move(set), budget);
}
