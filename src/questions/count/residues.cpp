#include "questions/count/residues.hpp"

#include <utility>

#include "core/words.hpp"

namespace grundy {

Natural Residues::product(const Natural& a, const Natural& b) const {
  if (!a.fits_word() || !b.fits_word() || !modulus_.fits_word()) return a * b % modulus_;
  return static_cast<std::uint64_t>(static_cast<__uint128_t>(a.word()) * b.word() %
                                    modulus_.word());
}

Natural Residues::power(const Natural& base, const Natural& exponent) const {
  const Words digits = to_words(exponent);
  const Natural factor = base % modulus_;
  Natural result = 1 % modulus_;
  for (std::uint64_t bit = exponent.bit_width(); bit-- > 0;) {
    result = product(result, result);
    if (has_bit(digits, bit)) result = product(result, factor);
  }
  return result;
}

// Euclid's algorithm, in which each remainder is `unit` times its coefficient.
Natural Residues::inverse(const Natural& unit) const {
  Natural remainder = modulus_;
  Natural coefficient = 0;
  Natural next_remainder = unit % modulus_;
  Natural next_coefficient = 1;
  while (next_remainder != 0) {
    const Natural step = product(remainder / next_remainder, next_coefficient);
    remainder = std::exchange(next_remainder, remainder % next_remainder);
    coefficient = std::exchange(next_coefficient, (coefficient + modulus_ - step) % modulus_);
  }
  return coefficient;
}

ModularBinomials::ModularBinomials(Residues residues, std::uint64_t largest_k, Budget& budget)
    : residues_(std::move(residues)), budget_(budget), claim_(budget, "the binomial coefficients") {
  // This table, a row and half a diagonal.
  const Natural& modulus = residues_.modulus();
  const std::uint64_t beyond_word = modulus.fits_word() ? 0 : 64 + modulus.bit_width() / 8;
  claim_.resize(largest_k + 1, (sizeof(Natural) + beyond_word) * 5 / 2);

  // Larger primes divide no denominator.
  Natural rest = modulus;
  for (std::uint64_t prime = 2; prime <= largest_k && rest != 1; ++prime) {
    budget.tick();
    if (rest % prime == 0) shared_.push_back({.prime = prime, .powers = {1}});
    while (rest % prime == 0) rest = rest / prime;
  }
  Natural factorial = 1;
  for (std::uint64_t k = 1; k <= largest_k; ++k) {
    budget.tick();
    factorial = residues_.product(factorial, without_shared_primes(k, 0));
  }
  inverse_factorials_.resize(largest_k + 1);
  inverse_factorials_[largest_k] = residues_.inverse(factorial);
  for (std::uint64_t k = largest_k; k > 0; --k) {
    budget.tick();
    inverse_factorials_[k - 1] =
        residues_.product(inverse_factorials_[k], without_shared_primes(k, 0));
  }
}

Natural ModularBinomials::without_shared_primes(Natural number, int sign) {
  for (SharedPrime& shared : shared_) {
    for (; number % shared.prime == 0; number = number / shared.prime) shared.exponent += sign;
  }
  return number;
}

// numerator(1) ... numerator(k) / k!, for each k.
template <class Numerator>
std::vector<Natural> ModularBinomials::running_quotients(std::uint64_t last, Numerator numerator) {
  for (SharedPrime& shared : shared_) shared.exponent = 0;
  std::vector<Natural> quotients{1};
  quotients.reserve(last + 1);
  Natural units = 1;
  for (std::uint64_t k = 1; k <= last; ++k) {
    budget_.tick();
    units = residues_.product(units, without_shared_primes(numerator(k), +1));
    without_shared_primes(k, -1);
    Natural quotient = residues_.product(units, inverse_factorials_[k]);
    for (auto& [prime, exponent, powers] : shared_) {
      while (std::ssize(powers) <= exponent)
        powers.push_back(residues_.product(powers.back(), prime));
      if (exponent > 0) quotient = residues_.product(quotient, powers[exponent]);
    }
    quotients.push_back(std::move(quotient));
  }
  return quotients;
}

std::vector<Natural> ModularBinomials::row(const Natural& n, std::uint64_t last) {
  return running_quotients(last, [&](std::uint64_t k) { return n - (k - 1); });
}

std::vector<Natural> ModularBinomials::diagonal(const Natural& n, std::uint64_t last) {
  return running_quotients(last, [&](std::uint64_t k) { return n + k; });
}

}  // namespace grundy
