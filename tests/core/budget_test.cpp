#include "core/budget.hpp"

#include <gtest/gtest.h>

#include "grundy/error.hpp"

namespace grundy {
namespace {

TEST(Budget, ClaimsShareOneLimitAndGiveItBack) {
  Budget budget({.memory = 1000});
  MemoryClaim first(budget, "the first");
  first.resize(100, 6);
  {
    MemoryClaim second(budget, "the second");
    second.grow(400);
    EXPECT_THROW(second.grow(1), OutOfReach);
    EXPECT_THROW(second.grow(UINT64_MAX), OutOfReach);
    EXPECT_THROW(first.resize(std::uint64_t{1} << 63, 2), OutOfReach);
    EXPECT_EQ(budget.memory_left(), 0);
  }
  EXPECT_EQ(budget.memory_left(), 400);
}

}  // namespace
}  // namespace grundy
