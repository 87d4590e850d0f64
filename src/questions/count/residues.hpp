#pragma once

#include <cstdint>
#include <vector>

#include "core/budget.hpp"
#include "grundy/natural.hpp"

namespace grundy {

/// Arithmetic modulo any number from 1 up. Operands need not be reduced.
class Residues {
 public:
  explicit Residues(Natural modulus) : modulus_(std::move(modulus)) {}

  const Natural& modulus() const { return modulus_; }

  Natural product(const Natural& a, const Natural& b) const;
  Natural power(const Natural& base, const Natural& exponent) const;
  /// Of a number that is prime to the modulus.
  Natural inverse(const Natural& unit) const;

 private:
  Natural modulus_;
};

/// Binomial coefficients C(n, k) modulo any number, for any n and for k up to a bound. A factor
/// that shares a prime with the modulus has no inverse, so the powers of those primes are kept
/// apart.
class ModularBinomials {
 public:
  ModularBinomials(Residues residues, std::uint64_t largest_k, Budget& budget);

  const Residues& residues() const { return residues_; }

  /// C(n, k) for k in 0..last, which is at most n.
  std::vector<Natural> row(const Natural& n, std::uint64_t last);
  /// C(n + k, k) for k in 0..last.
  std::vector<Natural> diagonal(const Natural& n, std::uint64_t last);

 private:
  struct SharedPrime {
    std::uint64_t prime;
    std::int64_t exponent = 0;    ///< In the coefficient at hand.
    std::vector<Natural> powers;  ///< Reduced.
  };

  /// Divides the shared primes out, and adds `sign` times their exponents to those at hand.
  Natural without_shared_primes(Natural number, int sign);
  template <class Numerator>
  std::vector<Natural> running_quotients(std::uint64_t last, Numerator numerator);

  Residues residues_;
  Budget& budget_;
  MemoryClaim claim_;
  std::vector<SharedPrime> shared_;
  std::vector<Natural> inverse_factorials_;  // Without the shared primes.
};

}  // namespace grundy
