#pragma once

#include <optional>
#include <string>

#include "core/key_index.hpp"
#include "search/sum_space.hpp"
#include "search/varint.hpp"

namespace grundy {

/// Numbers whole sums as they arrive.
class StateTable {
 public:
  explicit StateTable(Budget& budget) : keys_(budget, "the search of the whole sum") {}

  std::uint32_t size() const { return keys_.size(); }

  std::uint32_t insert(Numbers state) {
    pack_numbers(state, key_);
    return keys_.insert(key_);
  }

  std::optional<std::uint32_t> find(Numbers state) {
    pack_numbers(state, key_);
    return keys_.find(key_);
  }

  void read(std::uint32_t number, SumState& state) const { unpack_numbers(keys_[number], state); }

 private:
  KeyIndex keys_;
  std::string key_;
};

}  // namespace grundy
