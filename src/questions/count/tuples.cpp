// With p pluses and q minuses, and t = p - q, the signed count of ordered tuples is t^K. That of
// multisets is the coefficient of x^K in 1 / ((1 - x)^p (1 + x)^q) = (1 + x)^t / (1 - x^2)^p:
// the sum of C(t, i) C(p - 1 + j, j) over i + 2j = K.

#include "questions/count/tuples.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/arithmetic.hpp"
#include "core/text.hpp"
#include "grundy/error.hpp"

namespace grundy {
namespace {

constexpr double most_exact_digits = 100'000;
constexpr std::uint64_t largest_modular_multiset = 10'000'000;

double decimal_logarithm(const Natural& number) {
  const std::uint64_t shift = std::max<std::uint64_t>(number.bit_width(), 64) - 64;
  return std::log10(static_cast<double>((number >> shift).word())) +
         static_cast<double>(shift) * std::log10(2.0);
}

// For multisets an upper bound, by C(n, k) <= (e n / k)^k.
double digits_of_count(const Tuples& tuples, const Natural& positions) {
  if (positions <= 1 || tuples.size == 0) return 1;
  if (!tuples.unordered) {
    return static_cast<double>(saturated(tuples.size)) * decimal_logarithm(positions);
  }
  const Natural k = std::min(tuples.size, positions - 1);
  return static_cast<double>(saturated(k)) * (decimal_logarithm(positions - 1 + tuples.size) -
                                              decimal_logarithm(k) + std::numbers::log10e);
}

Natural exact_binomial(const Natural& n, const Natural& k, Budget& budget) {
  Natural result = 1;
  const Natural steps = std::min(k, n - k);
  for (Natural i = 0; i < steps; ++i) {
    budget.tick();
    result = result * (n - i) / (i + 1);
  }
  return result;
}

}  // namespace

void Tuples::check_reach(const Natural& positions) const {
  if (digits_of_count(*this, positions) <= most_exact_digits) return;
  if (unordered && size > largest_modular_multiset) {
    throw OutOfReach(
        fmt::format("unordered sums of {} positions are past the limit of 1e7; ordered ones have "
                    "none with --mod",
                    abridged(size)));
  }
  if (!modulus) {
    throw OutOfReach(
        "the exact count is longer than the limit of about 100,000 digits; add --mod M, as in "
        "--mod 10^9+7");
  }
}

TupleCounter::TupleCounter(Tuples tuples, Natural positions, Budget& budget)
    : tuples_(std::move(tuples)), positions_(std::move(positions)), budget_(budget) {
  constexpr double digits_that_are_quick = 200;
  if (tuples_.unordered && tuples_.modulus && tuples_.size <= largest_modular_multiset &&
      digits_of_count(tuples_, positions_) > digits_that_are_quick) {
    binomials_.emplace(Residues(*tuples_.modulus), tuples_.size.word(), budget);
  }
}

Natural TupleCounter::signed_count(const Natural& excess) {
  if (tuples_.size == 0) return tuples_.reduced(1);
  if (positions_ == 0) return 0;
  if (tuples_.unordered) {
    const Natural pluses = (positions_ + excess) >> 1;
    return binomials_ ? modular_multisets(excess, pluses)
                      : tuples_.reduced(exact_multisets(excess, pluses));
  }
  if (tuples_.modulus) return Residues(*tuples_.modulus).power(excess, tuples_.size);
  return excess <= 1 ? excess : power(excess, tuples_.size.word());
}

// Each term follows from the one before by a ratio of small numbers.
Natural TupleCounter::exact_multisets(const Natural& excess, const Natural& pluses) {
  Natural i = tuples_.size & 1;
  Natural j = tuples_.size >> 1;
  if (i > excess) return 0;
  Natural term = (i == 1 ? excess : 1) * exact_binomial(pluses - 1 + j, j, budget_);
  Natural sum = term;
  for (; j > 0 && i + 2 <= excess; i += 2, j -= 1) {
    budget_.tick();
    term = term * ((excess - i) * (excess - i - 1) * j) / ((i + 1) * (i + 2) * (pluses - 1 + j));
    sum += term;
  }
  return sum;
}

Natural TupleCounter::modular_multisets(const Natural& excess, const Natural& pluses) {
  const std::uint64_t size = tuples_.size.word();
  const Residues& residues = binomials_->residues();
  const std::vector<Natural> singles = binomials_->row(excess, std::min(saturated(excess), size));
  const std::vector<Natural> pairs = binomials_->diagonal(pluses - 1, size / 2);
  Natural sum = 0;
  for (std::uint64_t i = size % 2; i < singles.size(); i += 2) {
    budget_.tick();
    sum += residues.product(singles[i], pairs[(size - i) / 2]);
  }
  return tuples_.reduced(sum);
}

}  // namespace grundy
