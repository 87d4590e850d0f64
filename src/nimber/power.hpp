#pragma once

#include "core/words.hpp"
#include "grundy/nimber.hpp"
#include "nimber/equations.hpp"

namespace grundy {

/// Nimber::pow, which calls on_bit(done, total) for each bit of the exponent: with thousands of
/// digits on both sides it runs for minutes.
template <class OnBit>
Nimber nim_power(const Nimber& base, Natural exponent, OnBit on_bit) {
  if (exponent == 0) return Nimber(1);
  const std::uint64_t width = field_width(base);
  if (exponent.bit_width() > width) exponent = (exponent - 1) % ((Natural(1) << width) - 1) + 1;
  const std::uint64_t bits = exponent.bit_width();
  const Words digits = to_words(exponent);
  Nimber result = base;
  for (std::uint64_t done = 1; done < bits; ++done) {
    on_bit(done, bits);
    result *= result;
    if (has_bit(digits, bits - 1 - done)) result *= base;
  }
  return result;
}

}  // namespace grundy
