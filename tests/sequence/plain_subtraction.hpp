#pragma once

#include <algorithm>
#include <cstdint>
#include <random>
#include <string>
#include <vector>

#include "sequence/subtraction_set.hpp"
#include "sequence/value_table.hpp"

namespace grundy::testing {

using ValueList = std::vector<std::uint32_t>;
using AmountList = std::vector<std::uint64_t>;

inline ValueList values_of(const ValueTable& table) {
  return table.visit([](auto values) { return ValueList(values.begin(), values.end()); });
}

inline AmountList amounts_of(const std::string& set, std::uint64_t limit) {
  Budget budget;
  MemoryClaim claim(budget, "the amounts");
  AmountList amounts;
  for (const auto [first, last] : SubtractionSet::parse(set).up_to(limit, claim, budget)) {
    for (std::uint64_t amount = first; amount <= last; ++amount) amounts.push_back(amount);
  }
  return amounts;
}

/// The definition: the least value that no option of the heap has. The amounts must ascend.
inline std::uint32_t plain_mex(const ValueList& values, const AmountList& amounts,
                               std::uint64_t heap) {
  // Bare pointers keep this bearable in a build without optimisation.
  const std::size_t count = std::ranges::upper_bound(amounts, heap) - amounts.begin();
  std::vector<char> marks(count + 1);
  char* const seen = marks.data();
  const std::uint32_t* const here = values.data() + heap;
  const std::uint64_t* const end = amounts.data() + count;
  for (const std::uint64_t* amount = amounts.data(); amount != end; ++amount) {
    if (const std::uint32_t value = *(here - *amount); value < count) seen[value] = 1;
  }
  std::uint32_t mex = 0;
  while (seen[mex] != 0) ++mex;
  return mex;
}

inline ValueList plain_values(const AmountList& amounts, std::uint64_t last) {
  ValueList values(last + 1);
  for (std::uint64_t heap = 0; heap <= last; ++heap)
    values[heap] = plain_mex(values, amounts, heap);
  return values;
}

/// The notation of `count` ranges that start at or below `largest`, each at most `widest` wide.
inline std::string random_set(std::mt19937_64& random, std::uint64_t count, std::uint64_t largest,
                              std::uint64_t widest = 1) {
  std::string set;
  while (count-- > 0) {
    const std::uint64_t first = 1 + random() % largest;
    set += std::to_string(first) + ".." + std::to_string(first + random() % widest) + ",";
  }
  return set;
}

}  // namespace grundy::testing
