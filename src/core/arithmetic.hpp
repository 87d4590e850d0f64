#pragma once

#include <cstdint>
#include <limits>

#include "grundy/natural.hpp"

namespace grundy {

/// The floor of the square root, exactly.
Natural isqrt(const Natural& number);

/// The floor of the number times the golden ratio, exactly.
Natural golden_floor(const Natural& number);

Natural power(Natural base, std::uint64_t exponent);

std::uint64_t popcount(const Natural& number);

/// The least number above `subset` whose bits all lie in `mask`, as those of `subset` do; 0 after
/// the last.
Natural next_subset(const Natural& subset, const Natural& mask);

/// The number, or 2^64 - 1 if it is larger: for sizes that will be compared with a limit.
inline std::uint64_t saturated(const Natural& number) {
  return number.fits_word() ? number.word() : std::numeric_limits<std::uint64_t>::max();
}

}  // namespace grundy
