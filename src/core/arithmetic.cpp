#include "core/arithmetic.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace grundy {

Natural isqrt(const Natural& number) {
  if (number == 0) return 0;
  // Newton's iteration falls to the floor of the root from any start above it. The leading 52
  // bits, which a double holds exactly, give a close start.
  const std::uint64_t width = number.bit_width();
  const std::uint64_t shift = width > 52 ? (width - 51) / 2 : 0;
  const auto leading = static_cast<double>((number >> (2 * shift)).word());
  Natural root = Natural(static_cast<std::uint64_t>(std::sqrt(leading)) + 1) << shift;
  while (true) {
    Natural next = (root + number / root) >> 1;
    if (next >= root) return root;
    root = std::move(next);
  }
}

// The golden ratio is (1 + sqrt 5) / 2.
Natural golden_floor(const Natural& number) { return (number + isqrt(5 * number * number)) >> 1; }

Natural power(Natural base, std::uint64_t exponent) {
  Natural result = 1;
  for (; exponent != 0; exponent /= 2) {
    if (exponent % 2 == 1) result *= base;
    if (exponent > 1) base *= base;
  }
  return result;
}

std::uint64_t popcount(const Natural& number) {
  std::uint64_t count = 0;
  for (Natural rest = number; rest != 0; rest = rest >> 64) count += std::popcount(rest.word());
  return count;
}

Natural mex_of(std::vector<Natural> numbers) {
  std::ranges::sort(numbers);
  Natural mex = 0;
  for (const Natural& number : numbers) {
    if (number == mex) ++mex;
  }
  return mex;
}

Natural next_subset(const Natural& subset, const Natural& mask) {
  // subset - mask in two's complement: the carry runs through the bits outside the mask.
  return (subset + (Natural(1) << mask.bit_width()) - mask) & mask;
}

}  // namespace grundy
