// Codes that leave three heaps. A heap has about n^2 / 12 such moves, and the set of their values
// is far dearer than its mex. So the options are sought a word of 64 values at a time, from 0 up,
// and each search ends once its word is full. Only the word of the mex must see every move.

#include "sequence/take_and_break/three_parts/kernel.hpp"

#include <bit>

#include "core/claimed_vector.hpp"
#include "sequence/take_and_break/code_shape.hpp"
#include "sequence/take_and_break/three_parts/finite_splits.hpp"
#include "sequence/take_and_break/three_parts/repeating_moves.hpp"
#include "sequence/take_and_break/three_parts/saltus_theorem.hpp"

namespace grundy::take_and_break {
namespace {

class ThreePartKernel final : public Kernel {
 public:
  ThreePartKernel(TakeAndBreakCode code, Budget& budget)
      : code_(std::move(code)),
        shape_(code_),
        budget_(budget),
        values_(budget, "the table of values"),
        finite_(code_, budget) {
    if (!code_.is_finite()) repeating_.emplace(code_, budget);
    for (std::uint32_t place = 0; place < shape_.places; ++place) {
      if (code_[place].leaves(3)) ++three_part_digits_;
    }
  }

  std::string rules() const override { return code_.to_string(); }

  // Stored heaps are gone through too, for their moves alone. Admitting a heap's moves twice does
  // no harm, so the work may end anywhere.
  void extend(ValueTable& table, std::uint64_t last) override {
    while (table.size() <= last) {
      const std::uint64_t heap = values_.size();
      const bool is_new = heap == table.size();
      if (heap % 16 == 0)
        budget_.report({is_new ? "computing values" : "resuming", heap, last + 1});
      finite_.admit(values_);
      if (repeating_) repeating_->admit(values_);
      if (is_new) table.push_back(next_value());
      values_.push_back(table[heap]);
    }
  }

  // Large values mean more words to search, and a matrix that outgrows the caches.
  double cost(std::uint64_t last) const override {
    const double heaps = static_cast<double>(last) + 1;
    const double per_pair = 2 + three_part_digits_ / 6.0 + std::min(heaps, 1e5) / 25000;
    return heaps * (200 + 2.0 * shape_.places + heaps * per_pair);
  }

  Periodicity periodicity() const override { return periodicity_of(shape_); }

  // Seconds of work. The usual heap would take days.
  std::uint64_t default_last_heap() const override { return 50'000; }

  std::uint64_t earliest_proof() const override { return shape_.places; }

  std::optional<ProvedPeriod> prove_period(const ValueTable& table) const override {
    if (periodicity() == Periodicity::unprovable) return std::nullopt;
    if (std::optional<ProvedPeriod> period = proved_period(shape_, table)) return period;
    return proved_saltus(code_, table, budget_);
  }

 private:
  std::uint32_t next_value() {
    const std::size_t heap = values_.size();
    known_.clear();
    if (code_[heap].leaves(0)) known_.insert(0);
    for (const std::uint32_t place : shape_.takes) {
      if (place < heap) known_.insert(values_[heap - place]);
    }
    finite_.add_likely_options(values_, known_);
    for (std::uint32_t word = 0;; ++word) {
      std::uint64_t options = known_.word(word);
      if (repeating_) options |= repeating_->known_options(heap, word);
      options = finite_.fill(values_, word, options);
      for (; options != UINT64_MAX; options |= options + 1) {
        const std::uint32_t value = 64 * word + std::countr_one(options);
        if (!repeating_ || !repeating_->reaches(values_, value)) return value;
      }
    }
  }

  TakeAndBreakCode code_;
  CodeShape shape_;
  Budget& budget_;
  unsigned three_part_digits_ = 0;
  ClaimedVector<std::uint32_t> values_;  // Of the heaps whose moves have been admitted.
  FiniteSplits finite_;
  std::optional<RepeatingMoves> repeating_;
  ValueSet known_;  // Options that need no search.
};

}  // namespace

std::unique_ptr<Kernel> make_three_part_kernel(TakeAndBreakCode code, Budget& budget) {
  return std::make_unique<ThreePartKernel>(std::move(code), budget);
}

}  // namespace grundy::take_and_break
