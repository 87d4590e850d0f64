#pragma once

#include <optional>

#include "sequence/sequence.hpp"
#include "sequence/take_and_break/code_shape.hpp"

namespace grundy::take_and_break {

Periodicity periodicity_of(const CodeShape& shape);

/// The least period and preperiod, if `values` prove one.
std::optional<ProvedPeriod> proved_period(const CodeShape& shape, const ValueTable& values);

}  // namespace grundy::take_and_break
