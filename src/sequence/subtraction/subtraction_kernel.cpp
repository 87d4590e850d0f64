// The table grows in stages. Each goes to the method that should be quickest for the amounts in
// play and the values so far; all methods read and write the same table, so a change is free.

#include <algorithm>

#include "core/text.hpp"
#include "sequence/kernels.hpp"
#include "sequence/subtraction/amounts.hpp"
#include "sequence/subtraction/sliding_counts.hpp"

namespace grundy::subtraction {
namespace {

class SubtractionKernel final : public Kernel {
 public:
  SubtractionKernel(SubtractionSet set, Budget& budget)
      : amounts_(std::move(set), Amounts::Rule::in_set, budget), counts_(budget) {}

  void extend(ValueTable& values, std::uint64_t last) override {
    while (values.size() <= last) {
      const Stage stage{values.size(), std::min(last, 2 * values.size() + 255) + 1, last + 1};
      counts_.extend(values, amounts_.ranges_below(stage.end), stage);
    }
  }

  double cost(std::uint64_t last) const override {
    return static_cast<double>(last) * SlidingCounts::cost(amounts_.set().estimated_ranges(last));
  }

  Periodicity periodicity() const override {
    return amounts_.set().is_finite() ? Periodicity::certain : Periodicity::unprovable;
  }

  std::uint64_t earliest_proof() const override {
    return amounts_.set().is_finite() ? amounts_.largest_member() : 0;
  }

  std::optional<ProvedPeriod> prove_period(const ValueTable& values) const override {
    if (!amounts_.set().is_finite()) return std::nullopt;
    const std::uint64_t window = amounts_.largest_member();
    const std::optional<Period> period = find_repetition(values, window);
    if (!period) return std::nullopt;
    return ProvedPeriod{
        *period, period->preperiod + period->length + window - 1,
        fmt::format("No move takes more than {0}, so any run of values of length {0} fixes the "
                    "next. The run from heap {1} returns at heap {2}.",
                    window, period->preperiod, period->preperiod + period->length)};
  }

 private:
  Amounts amounts_;
  SlidingCounts counts_;
};

}  // namespace
}  // namespace grundy::subtraction

std::unique_ptr<grundy::Kernel> grundy::make_subtraction_kernel(SubtractionSet set,
                                                                Budget& budget) {
  return std::make_unique<subtraction::SubtractionKernel>(std::move(set), budget);
}
