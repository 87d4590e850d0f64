#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <cstdint>

#include "core/budget.hpp"

namespace grundy {

/// A hash map from 64 bits to 32, whose memory is claimed from a Budget.
class WordMap {
 public:
  WordMap(Budget& budget, std::string purpose) : claim_(budget, std::move(purpose)) {}

  const std::uint32_t* find(std::uint64_t key) const {
    const auto found = map_.find(key);
    return found == map_.end() ? nullptr : &found->second;
  }

  /// Returns whether the key is new. Only a new key can throw OutOfReach.
  bool set(std::uint64_t key, std::uint32_t value) {
    if (map_.size() >= map_.max_load() && !map_.contains(key)) {
      constexpr std::uint64_t bytes_while_doubling = std::uint64_t{3} * 17;
      claim_.resize(map_.bucket_count(), bytes_while_doubling);
    }
    return map_.insert_or_assign(key, value).second;
  }

  /// Removes the entries for which `take(key, value)` is true.
  template <class Take>
  void take_out(Take take) {
    boost::unordered::erase_if(map_,
                               [&](const auto& entry) { return take(entry.first, entry.second); });
  }

 private:
  MemoryClaim claim_;
  boost::unordered_flat_map<std::uint64_t, std::uint32_t> map_;
};

}  // namespace grundy
