#pragma once

#include <bit>
#include <cstdint>
#include <optional>
#include <utility>

#include "grundy/nimber.hpp"

namespace grundy {

/// The bits of the smallest field that holds x: a power of 2.
inline std::uint64_t field_width(const Nimber& x) { return std::bit_ceil(x.number().bit_width()); }

/// An element of the field of `width` bits, as two of the next smaller field.
struct Halves {
  Halves(const Nimber& x, std::uint64_t width)
      : bits(width / 2), high(x.number() >> bits), low(x.number() ^ (high.number() << bits)) {}

  Nimber highest_bit() const { return Nimber(Natural(1) << (bits - 1)); }
  Nimber joined(const Nimber& upper, const Nimber& lower) const {
    return Nimber(upper.number() << bits | lower.number());
  }

  std::uint64_t bits;
  Nimber high;
  Nimber low;
};

/// Two nimbers whose product is `product`, which is not 0, and whose highest bits are bits `top_a`
/// and `top_b`. It makes a bounded number of tries, so it may miss a pair that exists.
std::optional<std::pair<Nimber, Nimber>> nim_factors(const Nimber& product, std::uint64_t top_a,
                                                     std::uint64_t top_b);

}  // namespace grundy
