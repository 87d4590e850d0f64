#pragma once

#include <bit>
#include <cstdint>

#include "core/claimed_vector.hpp"

namespace grundy {

/// How the value x of a branch shows at the foot of a Hackenbush tree. On the way down each edge
/// adds 1, and each fork XORs a constant in. This holds any such function, however long the way,
/// and takes a step for each bit to evaluate or to extend it.
///
/// Both operations let a bit depend only on itself and the bits below. So the function is a binary
/// tree of flags: the path is the low bits of the result, and each flag says whether the next bit
/// is flipped. An addition changes one path.
class StalkFunction {
 public:
  /// The identity, for arguments and results up to `largest`.
  StalkFunction(std::uint32_t largest, Budget& budget) : flips_(budget, "the graph's cuts") {
    flips_.resize(std::size_t{1} << std::bit_width(largest));
  }

  std::uint32_t operator()(std::uint32_t x) const {
    std::uint32_t result = 0;
    for (std::size_t bit = 1; bit < flips_.size(); bit *= 2) {
      result |= (x ^ mask_ ^ flag_as_mask(flips_[bit + result])) & bit;
    }
    return result;
  }

  /// f(x) becomes f(x XOR beside).
  void pass_fork(std::uint32_t beside) { mask_ ^= beside; }
  /// f(x) becomes f(x + 1).
  void climb_edge() { flip_path(0); }
  /// f(x) becomes f(x - 1).
  void descend_edge() { flip_path(UINT32_MAX); }

 private:
  static std::uint32_t flag_as_mask(std::uint8_t flag) { return 0U - flag; }

  // A carry reaches a bit when the bits below it are those of x.
  void flip_path(std::uint32_t x) {
    std::uint32_t path = 0;
    x ^= mask_;
    const std::span flips(flips_);
    for (std::size_t bit = 1; bit < flips.size(); bit *= 2) {
      std::uint8_t& flip = flips[bit + path];
      path |= (x ^ flag_as_mask(flip)) & bit;
      flip ^= 1;
    }
  }

  ClaimedVector<std::uint8_t> flips_;
  std::uint32_t mask_ = 0;
};

}  // namespace grundy
