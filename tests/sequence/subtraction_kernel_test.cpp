#include <gtest/gtest.h>

#include <numeric>

#include "grundy/error.hpp"
#include "sequence/kernels.hpp"
#include "sequence/plain_subtraction.hpp"
#include "support/vector_targets.hpp"

namespace grundy::testing {
namespace {

using MakeKernel = std::unique_ptr<Kernel> (*)(SubtractionSet, Budget&);

// Grows a table by at most `step` heaps at a time.
ValueList kernel_values(MakeKernel make, const std::string& set, std::uint64_t last,
                        Limits limits = {.threads = 1}, std::uint64_t step = UINT32_MAX) {
  Budget budget(std::move(limits));
  const auto kernel = make(SubtractionSet::parse(set), budget);
  ValueTable table(budget);
  table.reserve(last + 1);
  while (table.size() <= last) kernel->extend(table, std::min(last, table.size() + step - 1));
  return values_of(table);
}

AmountList amounts_outside(const std::string& set, std::uint64_t limit) {
  AmountList all(limit);
  std::iota(all.begin(), all.end(), 1);
  AmountList outside;
  std::ranges::set_difference(all, amounts_of(set, limit), std::back_inserter(outside));
  return outside;
}

// The least period of the second half of the values, and how far back it holds.
Period plain_period(const ValueList& values) {
  for (std::uint64_t length = 1;; ++length) {
    std::uint64_t start = values.size() - 1 - length;
    const std::uint32_t saltus = values.back() - values[start];
    while (start > 0 && values[start - 1 + length] - values[start - 1] == saltus) --start;
    if (start <= values.size() / 2) return {length, start, saltus};
  }
}

// The proved period is that of a far longer table, and needs just the heaps that it claims to.
void expect_least_period(MakeKernel make, const std::string& set) {
  SCOPED_TRACE(set);
  Budget budget({.threads = 1});
  Sequence sequence(make(SubtractionSet::parse(set), budget), budget);
  sequence.seek_period(1'000'000);
  ASSERT_TRUE(sequence.period());
  const ProvedPeriod& period = *sequence.period();
  EXPECT_LE(sequence.kernel().earliest_proof(), period.last_heap_needed);
  const ValueList values = kernel_values(make, set, 8 * period.last_heap_needed + 100);
  EXPECT_EQ(static_cast<Period>(period), plain_period(values));

  ValueTable table(budget);
  table.append(std::span(values).first(period.last_heap_needed));
  EXPECT_FALSE(sequence.kernel().prove_period(table));
  table.push_back(values[period.last_heap_needed]);
  EXPECT_TRUE(sequence.kernel().prove_period(table));
}

TEST(SubtractionKernel, MatchesTheOeis) {
  const ValueList a014586{0, 1, 0, 1, 2, 0, 1, 0, 1, 2, 0, 1, 0, 1, 2, 0, 1, 0, 1, 2,
                          0, 1, 0, 1, 2, 3, 2, 3, 4, 5, 3, 2, 3, 4, 0, 1, 2, 3, 2, 0,
                          1, 2, 3, 2, 0, 1, 2, 3, 2, 3, 4, 5, 0, 1, 3, 4, 5, 0, 1, 3};
  const ValueList a014588{0, 1, 2, 3, 0, 1, 2, 3, 4, 5, 0, 1, 2, 3, 0, 1, 2, 3, 4, 5,
                          0, 1, 2, 3, 0, 1, 2, 3, 4, 5, 0, 1, 2, 3, 4, 5, 0, 1, 2, 3,
                          0, 1, 2, 3, 4, 5, 0, 1, 2, 3, 0, 1, 2, 3, 4, 5, 0, 1, 2, 3};
  const ValueList a014589{0, 0, 1, 1, 2, 2, 3, 3, 4, 0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5,
                          5, 6, 6, 7, 7, 0, 4, 1, 5, 2, 6, 3, 4, 7, 0, 0, 1, 1, 2, 2,
                          3, 3, 4, 8, 5, 7, 6, 8, 9, 0, 4, 1, 5, 2, 6, 0, 4, 1, 5, 2};
  EXPECT_EQ(kernel_values(make_subtraction_kernel, "squares", 59), a014586);
  EXPECT_EQ(kernel_values(make_subtraction_kernel, "fib", 59), a014588);
  EXPECT_EQ(kernel_values(make_subtraction_kernel, "primes", 59), a014589);

  const std::vector<int> a019307{0,   1,   2,    3,    8,    9,     144,   145,
                                 167, 627, 2677, 2725, 2726, 12071, 48652, 206025};
  const ValueList fib = kernel_values(make_subtraction_kernel, "fib", a019307.back());
  for (std::uint32_t value = 0; value < a019307.size(); ++value) {
    EXPECT_EQ(std::ranges::find(fib, value) - fib.begin(), a019307[value]);
  }
}

TEST(SubtractionKernel, MatchesTheDefinitionInStepsOfAnySize) {
  std::vector<std::string> sets{"fib",   "squares",    "cubes", "triangular", "primes",
                                "pow2",  "factorials", "1",     "5000",       "fib,squares,40..90",
                                "7,1e30"};
  std::mt19937_64 random(3);
  for (const std::uint64_t largest : {20, 300, 6000}) {
    for (const std::uint64_t count : {2, 10, 100})
      sets.push_back(random_set(random, count, largest));
    sets.push_back(random_set(random, 3, largest, 300));
  }
  for (const std::string& set : sets) {
    SCOPED_TRACE(set);
    const ValueList expected = plain_values(amounts_of(set, 9000), 9000);
    on_every_vector_target(
        [&] { EXPECT_EQ(kernel_values(make_subtraction_kernel, set, 9000), expected); });
    for (const std::uint64_t step : {3, 100}) {
      EXPECT_EQ(kernel_values(make_subtraction_kernel, set, 9000, {}, step), expected) << step;
    }
  }
}

TEST(SubtractionKernel, MatchesTheDefinitionAtSampledHeapsOfLongTables) {
  for (const auto& [set, last] :
       {std::pair("squares", 150'000), std::pair("primes", 70'000), std::pair("fib", 2'500'000)}) {
    const ValueList values = kernel_values(make_subtraction_kernel, set, last);
    const AmountList amounts = amounts_of(set, last);
    for (int heap = last; heap > 0; heap -= last / 500 + 1) {
      ASSERT_EQ(values[heap], plain_mex(values, amounts, heap)) << set << " at " << heap;
    }
  }
}

TEST(SubtractionKernel, GivesTheSameTableOnAnyNumberOfThreads) {
  const ValueList values = kernel_values(make_subtraction_kernel, "squares", 131'000);
  for (const unsigned threads : {2, 3}) {
    EXPECT_EQ(kernel_values(make_subtraction_kernel, "squares", 131'000, {.threads = threads}),
              values);
  }
}

TEST(SubtractionKernel, HasNoCeilingOnValuesOrOnTheWidthOfARange) {
  // The extra amount is 1 less than a multiple of the period, so it changes nothing.
  const ValueList values = kernel_values(make_subtraction_kernel, "1..100000,200001", 300'000);
  for (std::uint32_t heap = 0; heap < values.size(); ++heap)
    ASSERT_EQ(values[heap], heap % 100'001);
}

TEST(SubtractionKernel, NeedsLittleMoreThanAByteForASmallValue) {
  EXPECT_NO_THROW(kernel_values(make_subtraction_kernel, "fib", 2'000'000,
                                {.threads = 1, .memory = 2'100'000}));
}

TEST(SubtractionKernel, KeepsToTheTimeLimit) {
  for (const MakeKernel make : {make_subtraction_kernel, make_all_but_kernel}) {
    EXPECT_THROW(kernel_values(make, "primes", 100'000'000, {.seconds = 0.02}), OutOfTime);
  }
}

TEST(SubtractionKernel, ProvesTheLeastPeriod) {
  std::mt19937_64 random(4);
  for (int round = 0; round < 150; ++round) {
    expect_least_period(make_subtraction_kernel,
                        random_set(random, 1 + round % 5, 40, 1 + round % 3));
  }
}

TEST(AllButKernel, MatchesTheDefinitionInStepsOfAnySize) {
  std::vector<std::string> sets{"fib", "squares", "primes", "pow2,3", "1", "1..1e30", "3..1e30"};
  std::mt19937_64 random(5);
  for (int round = 0; round < 20; ++round) {
    sets.push_back(random_set(random, 1 + round % 6, 10 + 20 * round, 1 + round % 4 * 10));
  }
  for (const std::string& set : sets) {
    const ValueList expected = plain_values(amounts_outside(set, 1200), 1200);
    for (const std::uint64_t step : {1, 77, 2000}) {
      EXPECT_EQ(kernel_values(make_all_but_kernel, set, 1200, {}, step), expected) << set;
    }
  }
}

TEST(AllButKernel, ProvesTheLeastPeriodOfEverySmallSet) {
  for (unsigned members = 1; members < 1U << 8; ++members) {
    std::string set;
    for (unsigned k = 0; k < 8; ++k)
      set += (members >> k & 1) != 0 ? std::to_string(k + 1) + "," : "";
    expect_least_period(make_all_but_kernel, set);
  }
}

TEST(AllButKernel, ProvesTheLeastPeriodOfLargerSets) {
  std::mt19937_64 random(6);
  for (int round = 0; round < 60; ++round) {
    expect_least_period(make_all_but_kernel, random_set(random, 2 + round % 4, 30));
  }
  expect_least_period(make_all_but_kernel, "200,300..310");
}

TEST(AllButKernel, FindsALongPeriod) {
  Budget budget;
  Sequence sequence(make_all_but_kernel(SubtractionSet::parse("4,9,26,30"), budget), budget);
  sequence.seek_period(100'000);
  ASSERT_TRUE(sequence.period());
  EXPECT_EQ(sequence.period()->length, 13014);
  EXPECT_EQ(sequence.period()->saltus, 4702);
}

}  // namespace
}  // namespace grundy::testing
