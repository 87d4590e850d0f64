#include "sequence/sequence.hpp"

#include <gtest/gtest.h>

#include "grundy/error.hpp"
#include "sequence/kernels.hpp"
#include "sequence/plain_subtraction.hpp"

namespace grundy::testing {
namespace {

Sequence subtraction_sequence(const std::string& set, Budget& budget) {
  return {make_subtraction_kernel(SubtractionSet::parse(set), budget), budget};
}

// G(n) = n. It has no period, but says that one could be proved.
class EndlessKernel : public Kernel {
 public:
  std::string rules() const override { return "endless"; }
  void extend(ValueTable& values, std::uint64_t last) override {
    while (values.size() <= last) values.push_back(static_cast<std::uint32_t>(values.size()));
  }
  double cost(std::uint64_t last) const override { return 1e6 * static_cast<double>(last); }
  Periodicity periodicity() const override { return Periodicity::provable; }
  std::optional<ProvedPeriod> prove_period(const ValueTable& /*values*/) const override {
    return std::nullopt;
  }
};

TEST(ValueTable, WidensWithoutLosingValues) {
  Budget budget;
  ValueTable table(budget);
  ValueList expected;
  for (const auto& [value, width] :
       {std::pair(255U, 1U), {256, 2}, {65535, 2}, {65536, 4}, {3, 4}}) {
    table.push_back(value);
    expected.push_back(value);
    EXPECT_EQ(table.width(), width);
    EXPECT_EQ(table.largest(), std::ranges::max(expected));
    EXPECT_EQ(values_of(table), expected);
  }
}

TEST(ValueTable, SurvivesARefusalOfMemory) {
  Budget budget({.memory = 1500});
  ValueTable table(budget);
  table.reserve(1000);
  table.push_back(7);
  EXPECT_THROW(table.push_back(300), OutOfReach);
  EXPECT_THROW(table.reserve(UINT64_MAX), OutOfReach);
  EXPECT_EQ(values_of(table), ValueList{7});
  EXPECT_EQ(budget.memory_left(), 500);
}

TEST(Sequence, AnswersForAnyHeapOnceAPeriodIsProved) {
  for (const Effort effort : {Effort::modest, Effort::full}) {
    Budget budget;
    Sequence sequence = subtraction_sequence("2,5", budget);
    ASSERT_TRUE(sequence.reach(Natural::parse("1e100"), effort));
    EXPECT_LT(sequence.table().size(), 1000);
    EXPECT_EQ(sequence[Natural::parse("1e100")], 0);
    EXPECT_EQ(sequence[Natural::parse("7e100+5")], 2);
  }
}

TEST(Sequence, AddsTheSaltus) {
  Budget budget;
  Sequence sequence(make_all_but_kernel(SubtractionSet::parse("1"), budget), budget);
  ASSERT_TRUE(sequence.reach(Natural::parse("1e40"), Effort::full));
  EXPECT_EQ(sequence[Natural::parse("1e40")], Natural::parse("5e39"));
}

TEST(Sequence, GrowsAHeapAtATime) {
  Budget budget;
  Sequence sequence = subtraction_sequence("squares", budget);
  for (std::uint64_t heap = 0; heap <= 3000; ++heap)
    ASSERT_TRUE(sequence.reach(heap, Effort::full));
  EXPECT_EQ(values_of(sequence.table()), plain_values(amounts_of("squares", 3000), 3000));
}

TEST(Sequence, DeclinesCostlyWorkAtModestEffort) {
  Budget budget;
  for (const std::string set : {"squares", "1,1e15", "1,1e30"}) {
    Sequence sequence = subtraction_sequence(set, budget);
    EXPECT_FALSE(sequence.reach(1'000'000'000, Effort::modest));
    EXPECT_EQ(sequence.table().size(), 0);
    EXPECT_TRUE(sequence.reach(1000, Effort::modest));
  }
}

TEST(Sequence, RefusesAtOnceWhatNoTableCanHold) {
  Budget budget({.memory = 1'000'000});
  for (const std::string set : {"fib", "1,1e15", "1,1e30"}) {
    for (const char* heap : {"2e6", "1e100"}) {
      Sequence sequence = subtraction_sequence(set, budget);
      EXPECT_THROW(sequence.reach(Natural::parse(heap), Effort::full), OutOfReach);
      EXPECT_EQ(sequence.table().size(), 0);
    }
  }
}

TEST(Sequence, GivesUpOnAPeriodThatMayNotExist) {
  Budget budget;
  Sequence sequence(std::make_unique<EndlessKernel>(), budget);
  EXPECT_THROW(sequence.reach(Natural::parse("1e100"), Effort::full), OutOfReach);
  EXPECT_TRUE(sequence.reach(20'000, Effort::full));
}

TEST(Sequence, SeeksAPeriodNoFurtherThanAsked) {
  Budget budget;
  Sequence sequence = subtraction_sequence("2,3,7", budget);
  sequence.seek_period(10);
  EXPECT_EQ(sequence.table().size(), 11);
  EXPECT_FALSE(sequence.period());
  sequence.seek_period(11);
  ASSERT_TRUE(sequence.period());
  EXPECT_EQ(static_cast<Period>(*sequence.period()), (Period{5, 0}));
}

TEST(Sequence, ClaimsNoPeriodForAnInfiniteSet) {
  Budget budget;
  Sequence sequence = subtraction_sequence("pow2", budget);
  sequence.seek_period(5000);
  EXPECT_FALSE(sequence.period());
}

}  // namespace
}  // namespace grundy::testing
