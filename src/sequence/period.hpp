#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "grundy/answers.hpp"
#include "sequence/value_table.hpp"

namespace grundy {

/// G(n + length) = G(n) + saltus for n >= preperiod.
struct Period {
  std::uint64_t length = 0;
  std::uint64_t preperiod = 0;
  std::uint64_t saltus = 0;

  bool operator==(const Period&) const = default;

  Repetition repetition() const { return {length, preperiod, saltus}; }
};

/// A period that holds for ever, and why.
struct ProvedPeriod : Period {
  /// The values of heaps 0..last_heap_needed are enough for the theorem.
  std::uint64_t last_heap_needed = 0;
  /// The theorem as it applies here, in a sentence for the user.
  std::string theorem;
};

/// Finds the first two places where the last `window` values stand. If the table repeats itself by
/// that shift from the first place to its end, returns the shift and the least heap from which it
/// does. Takes linear time and constant memory.
std::optional<Period> find_repetition(const ValueTable& values, std::uint64_t window);

/// The same for a repetition that adds the same saltus, perhaps 0, each time.
std::optional<Period> find_arithmetic_repetition(const ValueTable& values, std::uint64_t window,
                                                 Budget& budget);

}  // namespace grundy
