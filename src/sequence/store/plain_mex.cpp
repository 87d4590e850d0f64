#include "sequence/store/plain_mex.hpp"

#include <algorithm>
#include <bit>
#include <span>

namespace grundy::store {
namespace {

using AmountRanges = std::vector<Range<std::uint64_t>>;

AmountRanges gaps_between(const AmountRanges& ranges, std::uint64_t limit) {
  AmountRanges gaps;
  std::uint64_t next = 1;
  for (const auto [first, last] : ranges) {
    if (next < first) gaps.push_back({next, first - 1});
    next = last + 1;
  }
  if (next <= limit) gaps.push_back({next, limit});
  return gaps;
}

// The values of one heap's options.
template <class Value>
class Options {
 public:
  Options(std::span<const Value> values, std::uint64_t bound, const Budget& budget)
      : values_(values), budget_(budget), is_option_(bound) {}

  void take(std::uint64_t heap, const AmountRanges& amounts) {
    for (const auto [first, last] : amounts) {
      if (first > heap) break;
      for (std::uint64_t taken = first; taken <= std::min(last, heap); ++taken) {
        add(values_[heap - taken]);
      }
    }
  }

  void take_and_break(std::uint64_t heap, const TakeAndBreakCode& code) {
    const std::uint64_t most =
        code.is_finite() ? std::min<std::uint64_t>(heap, code.digits().size() - 1) : heap;
    for (std::uint64_t taken = 0; taken <= most; ++taken) {
      const TakeAndBreakCode::Digit digit = code[taken];
      const std::uint64_t rest = heap - taken;
      const std::uint64_t gap = digit.unequal ? 1 : 0;
      if (digit.leaves(0) && rest == 0) add(0);
      if (digit.leaves(1) && rest > 0) add(values_[rest]);
      if (digit.leaves(2)) split(rest, 1, gap, 0);
      for (std::uint64_t a = 1; digit.leaves(3) && 3 * (a + gap) <= rest; ++a) {
        split(rest - a, a + gap, gap, values_[a]);
      }
    }
  }

  std::uint64_t mex() const { return std::ranges::find(is_option_, 0) - is_option_.begin(); }

 private:
  // Into two parts of at least `least` that differ by at least `gap`, beside a part worth `beside`.
  void split(std::uint64_t stones, std::uint64_t least, std::uint64_t gap, std::uint32_t beside) {
    if (stones >= 256) budget_.check();
    for (std::uint64_t a = least; 2 * a + gap <= stones; ++a) {
      add(beside ^ values_[a] ^ values_[stones - a]);
    }
  }

  void add(std::uint32_t value) { is_option_[value] = 1; }

  std::span<const Value> values_;
  const Budget& budget_;
  std::vector<std::uint16_t> is_option_;  // Stores to bytes could alias all else, and are slow.
};

}  // namespace

PlainMex::PlainMex(std::string_view rules, const ValueTable& values, Budget& budget)
    : values_(values),
      budget_(budget),
      bound_(std::bit_ceil(std::uint64_t{values.largest()} + 1)),
      claim_(budget, "the check by plain mex") {
  claim_.resize(bound_, sizeof(std::uint16_t) * budget.threads());
  const bool is_all_but = rules.starts_with("allbut:");
  if (!is_all_but && !rules.starts_with("sub:")) {
    code_ = TakeAndBreakCode::parse(rules);
    return;
  }
  amounts_ =
      SubtractionSet::parse(rules.substr(rules.find(':') + 1)).up_to(values.size(), claim_, budget);
  if (is_all_but) {
    claim_.grow(2 * std::span(amounts_).size_bytes());
    amounts_ = gaps_between(amounts_, values.size());
  }
}

std::uint64_t PlainMex::operator()(std::uint64_t heap) const {
  return values_.visit([&]<class Value>(std::span<const Value> values) {
    Options<Value> options(values, bound_, budget_);
    code_ ? options.take_and_break(heap, *code_) : options.take(heap, amounts_);
    return options.mex();
  });
}

}  // namespace grundy::store
