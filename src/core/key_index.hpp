#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "core/claimed_vector.hpp"

namespace grundy {

/// Numbers distinct strings of bytes 0, 1, 2, ... in the order of their arrival. A key costs its
/// own bytes and about 24 more.
class KeyIndex {
 public:
  /// `purpose` is as for a MemoryClaim.
  KeyIndex(Budget& budget, const std::string& purpose);

  std::uint32_t size() const { return static_cast<std::uint32_t>(starts_.size() - 1); }

  /// The key's number, which is size() if it is new. Throws OutOfReach.
  std::uint32_t insert(std::string_view key);
  std::optional<std::uint32_t> find(std::string_view key) const;

  /// Lasts until the next insertion.
  std::string_view operator[](std::uint32_t number) const {
    return {bytes_.data() + starts_[number], bytes_.data() + starts_[number + 1]};
  }

 private:
  /// With part of the hash at hand, growing reads no key, and a probe seldom a wrong one.
  struct Slot {
    std::uint32_t hash = 0;
    std::uint32_t number_after = 0;  ///< The key's number plus 1; 0 in an empty slot.
  };

  std::size_t place_of(std::string_view key, std::uint32_t hash) const;
  void grow();

  ClaimedVector<char> bytes_;
  ClaimedVector<std::uint64_t> starts_;
  ClaimedVector<Slot> slots_;
};

}  // namespace grundy
