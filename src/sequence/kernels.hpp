#pragma once

#include <memory>

#include "sequence/sequence.hpp"
#include "sequence/subtraction_set.hpp"
#include "sequence/take_and_break_code.hpp"

namespace grundy {

/// Take an amount that is in `set`.
std::unique_ptr<Kernel> make_subtraction_kernel(SubtractionSet set, Budget& budget);

/// Take an amount that is not in `set`.
std::unique_ptr<Kernel> make_all_but_kernel(SubtractionSet set, Budget& budget);

/// Take and split as `code` allows.
std::unique_ptr<Kernel> make_take_and_break_kernel(TakeAndBreakCode code, Budget& budget);

}  // namespace grundy
