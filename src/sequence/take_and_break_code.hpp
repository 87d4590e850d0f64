#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace grundy {

/// The rules of a take-and-break game. The digit at place k says what taking k stones may leave:
/// bit j allows j non-empty heaps. Place 0 stands before the point.
class TakeAndBreakCode {
 public:
  struct Digit {
    unsigned bits = 0;
    bool unequal = false;  ///< The heaps left must all differ in size.

    bool leaves(unsigned heaps) const { return (bits >> heaps & 1) != 0; }
    bool operator==(const Digit&) const = default;
  };

  static constexpr unsigned most_parts = 3;

  /// `digits` starts at place 0, and `cycle` repeats after them for ever.
  explicit TakeAndBreakCode(std::vector<Digit> digits, std::vector<Digit> cycle = {});

  /// Reads "0.77", ".77", "4.12", "0.3F", "0.[3]", "4!.0" or "4u.0". Throws BadInput.
  static TakeAndBreakCode parse(std::string_view text);

  /// The shortest notation, the same however the code was typed.
  std::string to_string() const;

  Digit operator[](std::uint64_t place) const {
    if (place < digits_.size()) return digits_[place];
    return cycle_.empty() ? Digit{} : cycle_[(place - digits_.size()) % cycle_.size()];
  }

  /// Never empty. In a finite code the last one is at place 0 or is not 0.
  const std::vector<Digit>& digits() const { return digits_; }
  /// Empty in a finite code.
  const std::vector<Digit>& cycle() const { return cycle_; }
  bool is_finite() const { return cycle_.empty(); }

  bool operator==(const TakeAndBreakCode&) const = default;

 private:
  std::vector<Digit> digits_;
  std::vector<Digit> cycle_;
};

}  // namespace grundy
