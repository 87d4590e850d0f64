#pragma once

// There is only one field of 2^64 elements, so the nimbers below 2^64 are the polynomials over
// GF(2) modulo x^64 + x^4 + x^3 + x + 1 in another basis. Processors multiply those directly.

#include <array>
#include <cstdint>

namespace grundy::nimber {

/// x^64, reduced.
constexpr std::uint64_t modulus_tail = 0b11011;

/// The product of two polynomials in that field, a bit at a time.
constexpr std::uint64_t portable_polynomial_product(std::uint64_t a, std::uint64_t b) {
  std::uint64_t product = 0;
  for (; b != 0; b >>= 1) {
    product ^= a * (b & 1);
    a = (a << 1) ^ (modulus_tail * (a >> 63));
  }
  return product;
}

/// A map of words that respects XOR, as tables.
struct LinearMap {
  /// by_byte[i][v] is the image of v << 8i.
  std::array<std::array<std::uint64_t, 256>, 8> by_byte;
  /// by_nibble[i][j][v] is byte j of the image of v << 4i: a table for a vector shuffle.
  alignas(16) std::array<std::array<std::array<std::uint8_t, 16>, 8>, 16> by_nibble;

  std::uint64_t operator()(std::uint64_t word) const {
    const auto half = [](const auto* tables, std::uint32_t bits) {
      return tables[0][bits & 255] ^ tables[1][bits >> 8 & 255] ^ tables[2][bits >> 16 & 255] ^
             tables[3][bits >> 24];
    };
    return half(&by_byte[0], word) ^ half(&by_byte[4], word >> 32);
  }
};

extern const LinearMap to_polynomial;
extern const LinearMap from_polynomial;

}  // namespace grundy::nimber
