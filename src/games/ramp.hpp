#pragma once

#include "grundy/natural.hpp"

namespace grundy {

/// A game whose values climb evenly from 0, so that its period can be written down however long it
/// is. They climb through the preperiod and then stay 0 or, if there is none, through each period.
class Ramp {
 public:
  virtual ~Ramp() = default;

  /// How many heaps in a row share a value on the way up.
  virtual Natural heaps_per_value() const = 0;
};

}  // namespace grundy
