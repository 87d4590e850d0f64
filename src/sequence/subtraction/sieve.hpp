#pragma once

#include <cstdint>
#include <span>

#include "sequence/subtraction/stage.hpp"
#include "sequence/value_table.hpp"

namespace grundy::subtraction {

/// The sieve finds the values below this, which it keeps in two bytes.
constexpr std::uint64_t sieve_bound = UINT16_MAX;

/// Appends the stage to a table of one or two bytes a value, on up to `threads` threads. Stops
/// early before a value that reaches `sieve_bound`.
void extend_by_sieve(ValueTable& table, std::span<const std::uint64_t> amounts, const Stage& stage,
                     unsigned threads, Budget& budget);

}  // namespace grundy::subtraction
