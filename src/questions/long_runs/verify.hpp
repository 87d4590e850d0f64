#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "core/budget.hpp"

namespace grundy {

/// The heaps to recompute: the last, and one at random from each of `count` - 1 equal stretches.
struct Sample {
  std::uint64_t count = 0;
  std::uint64_t seed = 0;
};

struct Verification {
  struct WrongValue {
    std::uint64_t heap;
    std::uint64_t stored;
    std::uint64_t mex;
  };

  std::optional<std::string> rules;  ///< Empty if the header is not whole.
  std::uint64_t heaps = 0;
  std::uint64_t blocks = 0;
  std::uint64_t bytes = 0;
  std::uint64_t torn_bytes = 0;
  std::uint64_t recomputed = 0;
  std::optional<std::string> damage;
  std::optional<WrongValue> wrong;  ///< The least in the sample.

  bool is_sound() const { return !damage && !wrong; }
};

/// Checks a stored table without changing or locking it. Throws BadInput for a file that is none.
Verification verify_table(const std::string& path, Sample sample, Budget& budget);

}  // namespace grundy
