#include "sequence/subtraction_set.hpp"

#include <gmock/gmock.h>

#include <atomic>

#include "grundy/error.hpp"
#include "sequence/plain_subtraction.hpp"

namespace grundy::testing {
namespace {

TEST(SubtractionSet, HasOneNotation) {
  for (const auto& [typed, canonical] : {std::pair("5,2,2", "2,5"),
                                         {"{1, 2, 3, 7}", "1..3,7"},
                                         {"4..5", "4,5"},
                                         {"2..9,1..4,10", "1..10"},
                                         {"Primes,4,fib,primes", "4,fib,primes"},
                                         {"1e3..2^70", "1000..1180591620717411303424"}}) {
    EXPECT_EQ(SubtractionSet::parse(typed).to_string(), canonical);
  }
}

TEST(SubtractionSet, SaysHowToFixBadInput) {
  for (const auto& [typed, advice] : {std::pair("", "empty"),
                                      {"0,1", "start at 1"},
                                      {"5..2", "2..5"},
                                      {"2-7", "two dots"},
                                      {"3..", "both ends"},
                                      {"..3", "both ends"},
                                      {"sqares", "squares"}}) {
    EXPECT_THAT([text = typed] { SubtractionSet::parse(text); },
                ::testing::ThrowsMessage<BadInput>(::testing::HasSubstr(advice)));
  }
}

TEST(SubtractionSet, ListsItsFamilies) {
  EXPECT_EQ(amounts_of("fib", 21), (AmountList{1, 2, 3, 5, 8, 13, 21}));
  EXPECT_EQ(amounts_of("squares", 24), (AmountList{1, 4, 9, 16}));
  EXPECT_EQ(amounts_of("cubes", 27), (AmountList{1, 8, 27}));
  EXPECT_EQ(amounts_of("triangular", 14), (AmountList{1, 3, 6, 10}));
  EXPECT_EQ(amounts_of("pow2", 16), (AmountList{1, 2, 4, 8, 16}));
  EXPECT_EQ(amounts_of("factorials", 119), (AmountList{1, 2, 6, 24}));
  EXPECT_EQ(amounts_of("primes,cubes,10..1e30", 12), (AmountList{1, 2, 3, 5, 7, 8, 10, 11, 12}));
  EXPECT_EQ(amounts_of("primes", 1), AmountList{});
  EXPECT_EQ(amounts_of("primes", 1'000'000).size(), 78498);
}

TEST(SubtractionSet, NeverHasMoreRangesThanItEstimates) {
  for (const std::string set :
       {"fib", "squares", "cubes", "triangular", "primes", "pow2", "factorials"}) {
    for (std::uint64_t limit = 0; limit < 5000; limit += 1 + limit / 30) {
      EXPECT_LE(amounts_of(set, limit).size(),
                SubtractionSet::parse(set).estimated_ranges(limit) + 1);
    }
  }
}

TEST(SubtractionSet, KeepsToTheBudgetWhileListing) {
  const std::atomic<bool> cancel = true;
  Budget budget({.memory = 100'000'000, .cancel = &cancel});
  MemoryClaim claim(budget, "the amounts");
  const SubtractionSet primes = SubtractionSet::parse("primes");
  EXPECT_THROW(primes.up_to(1'000'000'000, claim, budget), OutOfReach);
  EXPECT_THROW(primes.up_to(10'000'000, claim, budget), Interrupted);
}

}  // namespace
}  // namespace grundy::testing
