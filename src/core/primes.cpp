#include "core/primes.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>

namespace grundy {
namespace {

constexpr std::array<std::uint64_t, 12> first_primes{2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37};

std::uint64_t times_modulo(std::uint64_t a, std::uint64_t b, std::uint64_t modulus) {
  return static_cast<std::uint64_t>(static_cast<unsigned __int128>(a) * b % modulus);
}

bool passes_miller_rabin(std::uint64_t number, std::uint64_t base) {
  int twos = std::countr_zero(number - 1);
  std::uint64_t residue = 1;
  for (std::uint64_t exponent = (number - 1) >> twos; exponent != 0; exponent /= 2) {
    if (exponent % 2 != 0) residue = times_modulo(residue, base, number);
    base = times_modulo(base, base, number);
  }
  if (residue == 1) return true;
  while (residue != number - 1 && --twos > 0) residue = times_modulo(residue, residue, number);
  return residue == number - 1;
}

// Pollard's rho, for a composite number. A batch of steps shares one gcd until that hides a factor.
std::uint64_t proper_divisor(std::uint64_t number) {
  for (std::uint64_t shift = 1, batch = 32;; ++shift, batch = 1) {
    const auto step = [&](std::uint64_t x) { return times_modulo(x, x, number) + shift; };
    std::uint64_t divisor = 1;
    for (std::uint64_t slow = 2, fast = 2; divisor == 1;) {
      std::uint64_t product = 1;
      for (std::uint64_t i = 0; i < batch; ++i) {
        slow = step(slow);
        fast = step(step(fast));
        product = times_modulo(product, std::max(slow, fast) - std::min(slow, fast), number);
      }
      divisor = std::gcd(product, number);
    }
    if (divisor != number) return divisor;
  }
}

}  // namespace

// No composite number below 2^64 passes the test to all of the first twelve prime bases, and none
// below 3,215,031,751 to the first four.
bool is_prime(std::uint64_t number) {
  for (const std::uint64_t prime : first_primes) {
    if (number % prime == 0) return number == prime;
  }
  if (number < first_primes.back() * first_primes.back()) return number > 1;
  return std::all_of(first_primes.begin(), first_primes.begin() + (number < 3'215'031'751 ? 4 : 12),
                     [&](std::uint64_t base) { return passes_miller_rabin(number, base); });
}

std::vector<std::uint64_t> prime_factors(std::uint64_t number) {
  constexpr std::uint64_t end_of_trials = 1024;
  std::vector<std::uint64_t> factors;
  for (std::uint64_t trial = 2; trial < end_of_trials && trial * trial <= number;
       trial += 1 + trial % 2) {
    for (; number % trial == 0; number /= trial) factors.push_back(trial);
  }
  if (number == 1) return factors;
  std::size_t unsplit = factors.size();
  for (factors.push_back(number); unsplit < factors.size();) {
    const std::uint64_t factor = factors[unsplit];
    if (factor < end_of_trials * end_of_trials || is_prime(factor)) {
      ++unsplit;
    } else {
      factors[unsplit] = proper_divisor(factor);
      factors.push_back(factor / factors[unsplit]);
    }
  }
  std::ranges::sort(factors);
  return factors;
}

std::vector<std::uint64_t> divisors_of(std::uint64_t number) {
  std::vector<std::uint64_t> divisors{1};
  std::uint64_t previous = 0;
  std::size_t without_prime = 0;
  for (const std::uint64_t prime : prime_factors(number)) {
    if (prime != previous) without_prime = divisors.size();
    previous = prime;
    for (std::size_t i = 0; i < without_prime; ++i) {
      divisors.push_back(divisors[divisors.size() - without_prime] * prime);
    }
  }
  std::ranges::sort(divisors);
  return divisors;
}

}  // namespace grundy
