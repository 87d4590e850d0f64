// Take-and-break games: the choice of a method for each stretch of heaps.
//
// The sparse solver is fast but knows only common heaps. The dense solver takes long tables that
// have no mask, or too many rare heaps. The general solver does the start of the table, each rare
// heap, and the codes that suit neither. All append exact values only, so they can take turns at
// any heap.

#include <algorithm>
#include <bit>
#include <cmath>
#include <optional>

#include "sequence/kernels.hpp"
#include "sequence/take_and_break/dense_solver.hpp"
#include "sequence/take_and_break/general_solver.hpp"
#include "sequence/take_and_break/mask_finder.hpp"
#include "sequence/take_and_break/sparse_solver.hpp"
#include "sequence/take_and_break/three_parts/kernel.hpp"

namespace grundy {
namespace take_and_break {
namespace {

class TakeAndBreakKernel final : public Kernel {
 public:
  TakeAndBreakKernel(TakeAndBreakCode code, Budget& budget)
      : code_(std::move(code)),
        shape_(code_),
        budget_(budget),
        pool_(std::min(budget.threads(), SparseSolver::most_threads)) {
    if (shape_.is_finite_with_two_parts()) {
      mask_finder_.emplace(shape_, budget);
      dense_.emplace(shape_, pool_, budget);
      prover_.emplace(shape_, UINT64_MAX, budget);
      sparse_.emplace(pool_, budget);
    }
  }

  std::string rules() const override { return code_.to_string(); }

  void extend(ValueTable& values, std::uint64_t last) override {
    if (!general_ || general_->is_torn()) general_.emplace(code_, shape_, pool_, budget_);
    if (!mask_finder_) general_->extend(values, last, last);
    while (values.size() <= last) {
      mask_finder_->update(values);
      const bool may_be_dense = dense_->suits(values);
      const double dense_cost = may_be_dense ? DenseSolver::cost(values) : HUGE_VAL;
      const auto stop_after = [&](std::uint64_t heaps) {
        return std::min(last, values.size() + heaps - 1);
      };
      if (is_sparse(shape_, *mask_finder_, values) && sparse_cost(values) < dense_cost) {
        extend_sparsely(values, last);
        // The heap that stopped it, and those that can move to that heap without a split.
        if (values.size() <= last) general_->extend(values, stop_after(shape_.places + 1), last);
      } else if (may_be_dense && !general_->may_beat_rival(values)) {
        dense_->extend(values, stop_after(Stretch::length), last);
      } else {
        general_->set_rival(dense_cost);
        general_->extend(values, stop_after(Stretch::length), last);
      }
    }
    largest_ = values.largest();
  }

  void study(const ValueTable& values) override {
    if (mask_finder_) mask_finder_->update(values);
    largest_ = values.largest();
  }

  // The rest of the table is taken to be like the part that is known. This decides what is answered
  // unasked, so it is the same on every processor.
  double cost(std::uint64_t last) const override {
    const double heaps = static_cast<double>(last) + 1;
    const double words = 2 + largest_ / 64.0;
    const double shared = 30 + 2.0 * shape_.places;
    if (shape_.most_parts == 1) return heaps * shared;
    if (mask_finder_ && mask_finder_->mask()) {
      const auto moves =
          static_cast<double>(mask_finder_->rare_heaps().size() * shape_.splits.size());
      return heaps * (shared + moves * words / 12);
    }
    const auto bound = static_cast<double>(std::bit_ceil(largest_ + 128ULL));
    return heaps * (shared + 4 * bound + heaps * (bound + 600) / 60000);
  }

  Periodicity periodicity() const override { return periodicity_of(shape_); }

  std::uint64_t earliest_proof() const override { return shape_.places; }

  std::optional<ProvedPeriod> prove_period(const ValueTable& values) const override {
    return proved_period(shape_, values);
  }

  std::optional<RareHeaps> rare_heaps(const ValueTable& values) const override {
    if (!shape_.is_finite_with_two_parts()) return std::nullopt;
    MaskFinder mask_finder(shape_, budget_);
    mask_finder.update(values);
    if (!mask_finder.mask()) return std::nullopt;
    return mask_finder.description();
  }

  const CodeShape* two_part_shape() const override { return mask_finder_ ? &shape_ : nullptr; }

 private:
  // About how many nanoseconds a common heap takes: a load for each move and plane, and its proof.
  double sparse_cost(const ValueTable& values) const {
    const std::size_t moves = mask_finder_->rare_heaps().size() * shape_.splits.size();
    return static_cast<double>(moves) * values.largest() / 1000;
  }

  void extend_sparsely(ValueTable& values, std::uint64_t last) {
    if (!sparse_->goes_on(values, &*prover_))
      sparse_->start({shape_, *mask_finder_, values}, values, &*prover_);
    sparse_->extend(values, last,
                    [&] { budget_.report({"computing values", values.size(), last + 1}); });
    mask_finder_->skip_common(values);
  }

  TakeAndBreakCode code_;
  CodeShape shape_;
  Budget& budget_;
  ThreadPool pool_;
  std::optional<GeneralSolver> general_;
  std::optional<MaskFinder> mask_finder_;
  std::optional<DenseSolver> dense_;
  std::optional<Prover> prover_;
  std::optional<SparseSolver> sparse_;
  std::uint32_t largest_ = 0;
};

}  // namespace
}  // namespace take_and_break

std::unique_ptr<Kernel> make_take_and_break_kernel(TakeAndBreakCode code, Budget& budget) {
  if (take_and_break::CodeShape(code).most_parts == 3) {
    return take_and_break::make_three_part_kernel(std::move(code), budget);
  }
  return std::make_unique<take_and_break::TakeAndBreakKernel>(std::move(code), budget);
}

}  // namespace grundy
