#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <random>
#include <vector>

#include "sequence/kernels.hpp"

namespace grundy::testing {

using HeapValues = std::vector<std::uint32_t>;

// Calls `reach` with the value of each way to leave `stones` that `digit` allows.
template <class Reach>
void for_each_remainder(TakeAndBreakCode::Digit digit, std::size_t stones, const std::uint32_t* g,
                        Reach reach) {
  const std::size_t gap = digit.unequal ? 1 : 0;
  if (digit.leaves(0) && stones == 0) reach(0);
  if (digit.leaves(1) && stones > 0) reach(g[stones]);
  if (digit.leaves(2)) {
    for (std::size_t a = 1; 2 * a + gap <= stones; ++a) reach(g[a] ^ g[stones - a]);
  }
  if (!digit.leaves(3)) return;
  for (std::size_t a = 1; 3 * a <= stones; ++a) {
    for (std::size_t b = a + gap; a + 2 * b + gap <= stones; ++b) {
      reach(g[a] ^ g[b] ^ g[stones - a - b]);
    }
  }
}

inline HeapValues values_by_definition(const TakeAndBreakCode& code, std::size_t last) {
  HeapValues g(last + 1);
  std::vector<std::size_t> reached_from(1);
  for (std::size_t heap = 1; heap <= last; ++heap) {
    const std::size_t most = code.is_finite() ? std::min(heap, code.digits().size()) : heap;
    for (std::size_t taken = 0; taken <= most; ++taken) {
      for_each_remainder(code[taken], heap - taken, g.data(),
                         [&, from = reached_from.data()](std::uint32_t v) { from[v] = heap; });
    }
    while (g[heap] < reached_from.size() && reached_from[g[heap]] == heap) ++g[heap];
    if (g[heap] == reached_from.size()) reached_from.resize(2 * reached_from.size());
  }
  return g;
}

// A kernel with its table.
struct TakeAndBreakRun {
  explicit TakeAndBreakRun(const TakeAndBreakCode& code, Limits limits = {.threads = 1})
      : budget(std::move(limits)),
        table(budget),
        kernel(make_take_and_break_kernel(code, budget)) {}

  TakeAndBreakRun& to(std::uint64_t last) {
    table.reserve(last + 1);
    kernel->extend(table, last);
    return *this;
  }

  Budget budget;
  ValueTable table;
  std::unique_ptr<Kernel> kernel;
};

inline void expect_table(const ValueTable& table, const HeapValues& expected) {
  ASSERT_EQ(table.size(), expected.size());
  table.visit([&](auto values) {
    const auto wrong = std::mismatch(values.begin(), values.end(), expected.begin()).first;
    EXPECT_TRUE(wrong == values.end()) << "first at heap " << wrong - values.begin();
  });
}

struct CodeRecipe {
  unsigned digit_limit = 8;
  unsigned most_places = 4;
  unsigned most_cycle = 0;
  bool unequal = false;

  TakeAndBreakCode draw(std::mt19937& random) const {
    const auto digits = [&](std::size_t count) {
      std::vector<TakeAndBreakCode::Digit> drawn(count);
      for (auto& digit : drawn) {
        digit.bits = random() % digit_limit;
        digit.unequal = unequal && digit.bits >= 4 && random() % 2 == 0;
      }
      return drawn;
    };
    auto start = digits(2 + random() % most_places);
    start[0].bits &= random() % 3 == 0 ? 12 : 0;
    start[0].unequal &= start[0].bits != 0;
    return TakeAndBreakCode(start, digits(most_cycle == 0 ? 0 : 1 + random() % most_cycle));
  }
};

}  // namespace grundy::testing
