#pragma once

#include <bit>
#include <compare>
#include <concepts>
#include <cstdint>
#include <iosfwd>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>

namespace grundy {

namespace detail {

/// An integer that loses nothing in 64 bits, and is no digit of a text.
template <class Integer>
concept Word = std::integral<Integer> && sizeof(Integer) <= 8 && !std::same_as<Integer, char>;

}  // namespace detail

/// A whole number from 0 up, of any size. Below 2^64 it is one machine word and never allocates.
/// On n words a product, a quotient or a conversion of text takes up to n^2 steps, and all else n.
/// A negative result or a division by 0 throws std::domain_error.
class Natural {
 public:
  Natural() = default;

  template <detail::Word Integer>
  Natural(Integer number) : word_(static_cast<std::uint64_t>(number)) {
    if constexpr (std::signed_integral<Integer>) {
      if (number < 0) throw std::domain_error("a Natural cannot be negative");
    }
  }

  /// Reads a number as people write it: `010`, `1_000`, `2.5e6`, `2^64-1`, `3*10^9+7`.
  /// Throws BadInput, or OutOfReach past 10,000 digits.
  static Natural parse(std::string_view text);

  Natural(const Natural& other)
      : word_(other.word_), big_(other.big_ ? clone(*other.big_) : nullptr) {}
  Natural(Natural&&) noexcept = default;
  Natural& operator=(const Natural& other) { return *this = Natural(other); }
  Natural& operator=(Natural&&) noexcept = default;
  ~Natural() = default;

  bool fits_word() const { return !big_; }
  /// The number modulo 2^64.
  std::uint64_t word() const { return word_; }
  bool is_odd() const { return (word_ & 1) != 0; }
  std::uint64_t bit_width() const { return big_ ? big_bit_width() : std::bit_width(word_); }
  std::string to_string() const;

  friend bool operator==(const Natural& a, const Natural& b) { return (a <=> b) == 0; }
  friend std::strong_ordering operator<=>(const Natural& a, const Natural& b) {
    return words(a, b) ? a.word_ <=> b.word_ : big_compare(a, b);
  }

  friend Natural operator+(const Natural& a, const Natural& b) {
    return words(a, b) && a.word_ <= ~b.word_ ? a.word_ + b.word_ : big_apply('+', a, b);
  }
  friend Natural operator-(const Natural& a, const Natural& b) {
    return words(a, b) && a.word_ >= b.word_ ? a.word_ - b.word_ : big_apply('-', a, b);
  }
  friend Natural operator*(const Natural& a, const Natural& b) {
    const bool fits = words(a, b) && a.bit_width() + b.bit_width() <= 64;
    return fits ? a.word_ * b.word_ : big_apply('*', a, b);
  }
  friend Natural operator/(const Natural& a, const Natural& b) {
    return words(a, b) && b.word_ != 0 ? a.word_ / b.word_ : big_apply('/', a, b);
  }
  friend Natural operator%(const Natural& a, const Natural& b) {
    return words(a, b) && b.word_ != 0 ? a.word_ % b.word_ : big_apply('%', a, b);
  }
  friend Natural operator^(const Natural& a, const Natural& b) {
    return words(a, b) ? a.word_ ^ b.word_ : big_apply('^', a, b);
  }
  friend Natural operator&(const Natural& a, const Natural& b) {
    return a.big_ && b.big_ ? big_apply('&', a, b) : a.word_ & b.word_;
  }
  friend Natural operator|(const Natural& a, const Natural& b) {
    return words(a, b) ? a.word_ | b.word_ : big_apply('|', a, b);
  }
  friend Natural operator<<(const Natural& a, std::uint64_t bits) {
    return bits < 64 && a.bit_width() + bits <= 64 ? a.word_ << bits : big_apply('<', a, bits);
  }
  friend Natural operator>>(const Natural& a, std::uint64_t bits) {
    return !a.big_ && bits < 64 ? a.word_ >> bits : big_apply('>', a, bits);
  }

  Natural& operator+=(const Natural& other) { return *this = *this + other; }
  Natural& operator-=(const Natural& other) { return *this = *this - other; }
  Natural& operator*=(const Natural& other) { return *this = *this * other; }
  Natural& operator^=(const Natural& other) { return *this = *this ^ other; }
  Natural& operator++() { return *this += 1; }

  friend std::ostream& operator<<(std::ostream& stream, const Natural& number);

 private:
  struct Big;
  struct BigDeleter {
    void operator()(Big* big) const noexcept;
  };
  using BigPointer = std::unique_ptr<Big, BigDeleter>;

  static bool words(const Natural& a, const Natural& b) { return !a.big_ && !b.big_; }
  static BigPointer clone(const Big& big);
  static Natural big_apply(char operation, const Natural& a, const Natural& b);
  static std::strong_ordering big_compare(const Natural& a, const Natural& b);
  std::uint64_t big_bit_width() const;

  std::uint64_t word_ = 0;
  BigPointer big_;  // Set exactly when the number is 2^64 or more.
};

}  // namespace grundy
