#pragma once

// Nim arithmetic. Under it the numbers below 2, 4, 16, 256, 65536, ... each form a field.

#include <cstdint>
#include <span>
#include <utility>

#include "grundy/natural.hpp"

namespace grundy {

/// The nim product of two words, in a few nanoseconds.
std::uint64_t nim_product(std::uint64_t a, std::uint64_t b);

/// Sets products[i] to the nim product of a[i] and b[i], faster than one call for each. `products`
/// may be `a` or `b` itself. Throws std::invalid_argument unless the three are of one size.
void nim_products(std::span<const std::uint64_t> a, std::span<const std::uint64_t> b,
                  std::span<std::uint64_t> products);

/// A number of any size under nim arithmetic. Subtraction is the same as addition. On n words a
/// product, a quotient, an inverse or a root takes about n^1.6 log n steps. A division by 0 throws
/// std::domain_error.
class Nimber {
 public:
  Nimber() = default;
  explicit Nimber(Natural number) : number_(std::move(number)) {}

  const Natural& number() const { return number_; }

  friend bool operator==(const Nimber&, const Nimber&) = default;
  friend std::strong_ordering operator<=>(const Nimber&, const Nimber&) = default;

  friend Nimber operator+(const Nimber& a, const Nimber& b) {
    return Nimber(a.number_ ^ b.number_);
  }
  friend Nimber operator*(const Nimber& a, const Nimber& b) {
    if (!a.number_.fits_word() || !b.number_.fits_word()) return a.long_product(b);
    return Nimber(nim_product(a.number_.word(), b.number_.word()));
  }
  friend Nimber operator/(const Nimber& a, const Nimber& b) { return a * b.inverse(); }

  Nimber& operator+=(const Nimber& other) { return *this = *this + other; }
  Nimber& operator*=(const Nimber& other) { return *this = *this * other; }
  Nimber& operator/=(const Nimber& other) { return *this = *this / other; }

  Nimber inverse() const;
  /// Every nimber has exactly one square root.
  Nimber sqrt() const;
  /// The exponent is an ordinary number, and costs up to two products a bit. 0 to the power 0 is 1.
  Nimber pow(const Natural& exponent) const;

  friend std::ostream& operator<<(std::ostream& stream, const Nimber& nimber) {
    return stream << nimber.number_;
  }

 private:
  Nimber long_product(const Nimber& other) const;

  Natural number_;
};

/// The least nimber that is not among these. Takes linear time.
Nimber mex(std::span<const Nimber> nimbers);

}  // namespace grundy
