#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

#include "grundy/search.hpp"

namespace grundy::pruned {

/// Whether a position has the value `asked`; or, for `any_value`, what its value is.
struct Question {
  static constexpr std::uint64_t any_value = std::uint64_t{1} << 32;

  Packed position;
  std::uint64_t asked = any_value;
};

/// What is known of a position, in one word: its value, or some values that it does not have.
class Facts {
 public:
  /// Only values below this can be excluded, and only values below 2 to this power can be exact.
  static constexpr unsigned width = 26;

  Facts() = default;
  explicit Facts(std::uint32_t bits) : bits_(bits) {}
  static Facts exactly(std::uint32_t value) { return Facts(exact_bit | value); }

  std::uint32_t bits() const { return bits_; }
  bool is_exact() const { return (bits_ & exact_bit) != 0; }
  /// If exact.
  std::uint32_t value() const { return bits_ & payload; }
  /// If not exact: a bit for each excluded value.
  std::uint32_t excluded() const { return bits_ & payload; }

  /// If not exact.
  bool excludes(std::uint64_t value) const { return (bits_ & bit_of(value)) != 0; }
  void exclude(std::uint64_t value) { bits_ |= bit_of(value); }

  bool settles(std::uint64_t asked) const { return is_exact() || excludes(asked); }

  /// The logarithm of the positions that were searched for these facts. 0 only in a free slot.
  unsigned worth() const { return bits_ >> worth_shift; }
  Facts costing(std::uint64_t positions) const {
    return with_worth(std::clamp<unsigned>(std::bit_width(positions), 1, 31));
  }

  Facts merged(Facts other) const {
    const Facts both = is_exact() ? *this : other.is_exact() ? other : Facts(bits_ | other.bits_);
    return both.with_worth(std::max(worth(), other.worth()));
  }

 private:
  static constexpr std::uint32_t exact_bit = 1U << width;
  static constexpr std::uint32_t payload = exact_bit - 1;
  static constexpr unsigned worth_shift = width + 1;

  static std::uint32_t bit_of(std::uint64_t value) {
    return (1U << std::min<std::uint64_t>(value, width)) & payload;
  }
  Facts with_worth(unsigned worth) const {
    return Facts((bits_ & (exact_bit | payload)) | worth << worth_shift);
  }

  std::uint32_t bits_ = 0;
};

}  // namespace grundy::pruned
