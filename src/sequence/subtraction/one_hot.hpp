#pragma once

#include <cstdint>
#include <span>

#include "sequence/subtraction/stage.hpp"
#include "sequence/value_table.hpp"

namespace grundy::subtraction {

/// A word of 32 bits holds any set of values below this.
constexpr std::uint32_t one_hot_bound = 32;

/// Amounts below this are handled heap by heap, the others a block of heaps at a time.
constexpr std::uint64_t one_hot_block = 64;

/// Appends the stage to a table whose values are below `one_hot_bound`. Stops early after a value
/// that is not.
void extend_one_hot(ValueTable& table, std::span<const std::uint64_t> amounts, const Stage& stage,
                    const Budget& budget);

}  // namespace grundy::subtraction
