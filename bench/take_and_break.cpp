// Take-and-break games, beside the scalar sparse-space method of the public programs.

#include <algorithm>
#include <bit>
#include <cstdint>
#include <string>
#include <vector>

#include "comparison.hpp"
#include "sequence/kernels.hpp"

namespace grundy::bench {
namespace {

// For finite octal codes with values of 16 bits. It shares no code with the kernel.
class ScalarSparseSpace {
 public:
  explicit ScalarSparseSpace(const TakeAndBreakCode& code) : digits_(code.digits()) {
    for (std::size_t taken = 0; taken < digits_.size(); ++taken) {
      if (digits_[taken].leaves(2)) splits_.push_back(taken);
    }
  }

  std::vector<std::uint16_t> values_to(std::size_t last) && {
    values_.resize(last + 1);
    for (std::size_t heap = 1; heap <= last; ++heap) {
      if (heap >= 128 && heap <= 1 << 17 && std::has_single_bit(heap)) pick_mask(heap);
      values_[heap] = value_of(heap);
      bound_ = std::max<std::size_t>(bound_, std::bit_ceil(values_[heap] + 1U));
      if (is_rare(mask_, values_[heap], heap)) rare_heaps_.push_back(heap);
    }
    return std::move(values_);
  }

 private:
  // The lowest bit of a mask stands for the parity of the heap.
  bool is_rare(std::size_t mask, std::size_t value, std::size_t heap) const {
    return __builtin_parityll((2 * value + (heap + splits_[0]) % 2) & mask) == 0;
  }

  void pick_mask(std::size_t end) {
    std::vector<std::size_t> counts(2 * bound_);
    for (std::size_t heap = 1; heap < end; ++heap) ++counts[2UL * values_[heap] + heap % 2];
    const bool may_alternate =
        std::ranges::all_of(splits_, [&](std::size_t k) { return k % 2 == splits_[0] % 2; });
    std::size_t fewest = end / 4;
    mask_ = 0;
    for (std::size_t mask = 2; mask < counts.size(); mask += may_alternate ? 1 : 2) {
      std::size_t rare = 0;
      for (std::size_t i = 0; i < counts.size(); ++i)
        rare += is_rare(mask, i / 2, i) ? counts[i] : 0;
      if (rare >= fewest) continue;
      fewest = rare;
      mask_ = mask;
    }
    rare_heaps_.clear();
    for (std::size_t heap = 1; heap < end; ++heap) {
      if (is_rare(mask_, values_[heap], heap)) rare_heaps_.push_back(heap);
    }
  }

  // Marks the options that can be common, and returns the least common value that is left.
  std::size_t propose(std::size_t heap, std::uint8_t* seen) const {
    const std::uint16_t* const g = values_.data();
    for (std::size_t taken = 1; taken < digits_.size() && taken <= heap; ++taken) {
      if (digits_[taken].leaves(taken == heap ? 0 : 1)) seen[g[heap - taken]] = 1;
    }
    if (mask_ == 0) return bound_;
    for (const std::size_t taken : splits_) {
      const std::size_t total = heap - taken;
      const std::size_t barred = digits_[taken].unequal ? total : 0;
      for (const std::size_t part : rare_heaps_) {
        if (part >= total) break;
        if (2 * part != barred) seen[g[part] ^ g[total - part]] = 1;
      }
    }
    std::size_t value = 0;
    while (value < bound_ && (seen[value] != 0 || is_rare(mask_, value, heap))) ++value;
    return value;
  }

  std::uint16_t value_of(std::size_t heap) {
    constexpr std::size_t parts_between_looks = 32;
    seen_.assign(bound_ + 1, 0);
    std::uint8_t* const seen = seen_.data();
    const std::uint16_t* const g = values_.data();
    const std::size_t proposal = propose(heap, seen);
    std::size_t mex = 0;
    for (std::size_t first = 1;; first += parts_between_looks) {
      while (mex < proposal && seen[mex] != 0) ++mex;
      if (mex == proposal || 2 * first > heap) return mex;
      for (const std::size_t taken : splits_) {
        if (taken >= heap) break;
        const std::size_t total = heap - taken;
        const std::size_t largest = (total - (digits_[taken].unequal ? 1 : 0)) / 2;
        const std::size_t end = std::min(first + parts_between_looks, largest + 1);
        for (std::size_t part = first; part < end; ++part) seen[g[part] ^ g[total - part]] = 1;
      }
    }
  }

  std::vector<TakeAndBreakCode::Digit> digits_;
  std::vector<std::size_t> splits_;
  std::vector<std::uint16_t> values_;
  std::vector<std::uint32_t> rare_heaps_;
  std::vector<std::uint8_t> seen_;
  std::size_t bound_ = 1;
  std::size_t mask_ = 0;
};

Comparison take_and_break_table(const std::string& text, std::uint64_t last) {
  return {
      .name = "take-and-break " + text + " to " + std::to_string(last),
      .baseline =
          [=] { return digest(ScalarSparseSpace(TakeAndBreakCode::parse(text)).values_to(last)); },
      .grundy =
          [=](Budget& budget) {
            Sequence sequence(make_take_and_break_kernel(TakeAndBreakCode::parse(text), budget),
                              budget);
            sequence.reach(last, Effort::full);
            return sequence.table().visit([](auto values) { return digest(values); });
          },
  };
}

const Registration take_and_break_tables({
    take_and_break_table("0.6", 2'000'000),
    take_and_break_table("0.161", 4'000'000),
    take_and_break_table("0.106", 40'000'000),
    take_and_break_table("0.007", 131'071),
    take_and_break_table("4u.0", 1'000'000),
});

}  // namespace
}  // namespace grundy::bench
