#pragma once

#include <cstdint>
#include <map>

#include "questions/count/histogram.hpp"

namespace grundy {

/// The integer plus - minus.
struct Signed {
  Signed operator+(const Signed& other) const { return {plus + other.plus, minus + other.minus}; }
  Signed operator-() const { return {minus, plus}; }
  Signed operator-(const Signed& other) const { return *this + -other; }
  Signed& operator+=(const Signed& other) { return *this = *this + other; }

  Natural plus;
  Natural minus;
};

/// The Walsh-Hadamard transform H of a histogram, as the weight of each value that it takes.
struct Spectrum {
  /// Of the masks s with H(s) = t, and of those with H(s) = -t.
  struct Weight {
    /// Changing the sign of t changes that of a count of tuples once for each position in them.
    Signed for_tuples_of(const Natural& size) const {
      return size.is_odd() ? positive - negative : positive + negative;
    }

    Signed positive;
    Signed negative;
  };

  void add(const Signed& value, const Signed& weight);

  std::uint64_t bits = 0;             ///< There are 2^bits masks.
  std::map<Natural, Weight> weights;  ///< By t.
};

/// Every mask weighs 1, which selects the tuples with the XOR 0. Throws OutOfReach.
Spectrum spectrum_of(const Histogram& histogram, Budget& budget);

/// The weights count a tuple once for each endless position that can move to its XOR.
Spectrum spectrum_to_exits(const Histogram& histogram, Budget& budget);

}  // namespace grundy
