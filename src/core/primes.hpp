#pragma once

#include <cstdint>
#include <vector>

namespace grundy {

/// Exact for every word.
bool is_prime(std::uint64_t number);

/// Ascending, with repeats. The number must not be 0. Takes about its fourth root in steps.
std::vector<std::uint64_t> prime_factors(std::uint64_t number);

/// Ascending. The number must not be 0.
std::vector<std::uint64_t> divisors_of(std::uint64_t number);

}  // namespace grundy
