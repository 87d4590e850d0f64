#pragma once

#include <optional>

#include "questions/count/residues.hpp"

namespace grundy {

/// The sums to count: how many positions each has, and whether their order matters.
struct Tuples {
  Natural size = 1;
  bool unordered = false;
  std::optional<Natural> modulus;

  Natural reduced(const Natural& count) const { return modulus ? count % *modulus : count; }
  Natural difference(const Natural& a, const Natural& b) const {
    return modulus ? (a + *modulus - b % *modulus) % *modulus : a - b;
  }

  /// Throws OutOfReach if they cannot be counted among so many positions.
  void check_reach(const Natural& positions) const;
};

/// Counts tuples of positions that each bear a sign.
class TupleCounter {
 public:
  TupleCounter(Tuples tuples, Natural positions, Budget& budget);

  /// The sum over the tuples of the product of their signs, where `excess` more positions bear a
  /// plus than a minus. With all of them, it is the number of tuples.
  Natural signed_count(const Natural& excess);

 private:
  Natural exact_multisets(const Natural& excess, const Natural& pluses);
  Natural modular_multisets(const Natural& excess, const Natural& pluses);

  Tuples tuples_;
  Natural positions_;
  Budget& budget_;
  std::optional<ModularBinomials> binomials_;
};

}  // namespace grundy
