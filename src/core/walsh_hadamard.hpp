#pragma once

#include <span>
#include <utility>

namespace grundy {

/// Makes numbers[s] the sum of (-1)^(s . v) numbers[v] over all v. Their count must be a power
/// of 2. Calls `before_pass()` once for each of its bits.
template <class Number, class BeforePass>
void walsh_hadamard(std::span<Number> numbers, BeforePass before_pass) {
  for (std::size_t half = 1; half < numbers.size(); half *= 2) {
    before_pass();
    for (std::size_t block = 0; block < numbers.size(); block += 2 * half) {
      for (std::size_t i = block; i < block + half; ++i) {
        Number difference = numbers[i] - numbers[i + half];
        numbers[i] += numbers[i + half];
        numbers[i + half] = std::move(difference);
      }
    }
  }
}

}  // namespace grundy
