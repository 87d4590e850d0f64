// The compiler derives the change of basis from the two rules that define the nim product. For
// F = 2^(2^k): F times a smaller number is their ordinary product, and F times F is F + F/2.

#include "nimber/polynomial_basis.hpp"

#include <bit>

namespace grundy::nimber {
namespace {

/// The images of 1, 2, 4, ... under a linear map.
using Columns = std::array<std::uint64_t, 64>;

/// Solves the equations of a linear map, by Gaussian elimination.
class Preimages {
 public:
  constexpr explicit Preimages(const Columns& columns) {
    for (unsigned i = 0; i < 64; ++i) {
      const Row row = reduced({columns[i], std::uint64_t{1} << i});
      if (row.image != 0) rows_[std::countr_zero(row.image)] = row;
    }
  }

  constexpr std::uint64_t of(std::uint64_t image) const { return reduced({image, 0}).preimage; }

 private:
  struct Row {
    std::uint64_t image = 0;
    std::uint64_t preimage = 0;
  };

  constexpr Row reduced(Row row) const {
    for (unsigned bit = 0; bit < 64; ++bit) {
      if ((row.image >> bit & 1) == 0) continue;
      row = {row.image ^ rows_[bit].image, row.preimage ^ rows_[bit].preimage};
    }
    return row;
  }

  std::array<Row, 64> rows_{};  // By the lowest bit of the image.
};

constexpr Columns powers_of_two_as_polynomials() {
  Columns square_plus_self{};
  for (unsigned i = 0; i < 64; ++i) {
    const std::uint64_t bit = std::uint64_t{1} << i;
    square_plus_self[i] = portable_polynomial_product(bit, bit) ^ bit;
  }
  const Preimages roots(square_plus_self);
  Columns powers{1};
  for (unsigned known = 1; known < 64; known *= 2) {
    const std::uint64_t fermat_power = roots.of(powers[known - 1]);
    for (unsigned i = 0; i < known; ++i) {
      powers[known + i] = portable_polynomial_product(fermat_power, powers[i]);
    }
  }
  return powers;
}

constexpr Columns inverted(const Columns& columns) {
  const Preimages preimages(columns);
  Columns inverse{};
  for (unsigned i = 0; i < 64; ++i) inverse[i] = preimages.of(std::uint64_t{1} << i);
  return inverse;
}

constexpr LinearMap tabulated(const Columns& columns) {
  LinearMap map{};
  for (unsigned i = 0; i < 8; ++i) {
    for (unsigned v = 1; v < 256; ++v) {
      map.by_byte[i][v] = map.by_byte[i][v & (v - 1)] ^ columns[8 * i + std::countr_zero(v)];
    }
  }
  for (unsigned i = 0; i < 16; ++i) {
    for (unsigned v = 0; v < 16; ++v) {
      const std::uint64_t image = map.by_byte[i / 2][v << (i % 2 * 4)];
      for (unsigned j = 0; j < 8; ++j) map.by_nibble[i][j][v] = image >> (8 * j) & 255;
    }
  }
  return map;
}

constexpr Columns powers_of_two = powers_of_two_as_polynomials();

}  // namespace

constinit const LinearMap to_polynomial = tabulated(powers_of_two);
constinit const LinearMap from_polynomial = tabulated(inverted(powers_of_two));

}  // namespace grundy::nimber
