#include "sequence/period.hpp"

#include <gtest/gtest.h>

#include "sequence/plain_subtraction.hpp"

namespace grundy::testing {
namespace {

// What find_repetition promises, by trying every place.
std::optional<Period> plain_repetition(const ValueList& values, std::uint64_t window) {
  std::vector<std::uint64_t> copies;
  for (std::uint64_t start = 0; start + window <= values.size(); ++start) {
    if (std::ranges::equal(std::span(values).last(window),
                           std::span(values).subspan(start, window))) {
      copies.push_back(start);
    }
  }
  if (copies.size() < 2) return std::nullopt;
  const std::uint64_t length = copies[1] - copies[0];
  std::uint64_t start = values.size() - length;
  while (start > 0 && values[start - 1] == values[start - 1 + length]) --start;
  if (start > copies[0]) return std::nullopt;
  return Period{length, start};
}

TEST(FindRepetition, MatchesANaiveSearch) {
  // Values whose bytes match when misaligned.
  const std::vector<ValueList> alphabets{{0, 1}, {0, 1, 256, 257}, {0, 1, 256, 65536, 1 << 24}};
  std::mt19937_64 random(7);
  Budget budget;
  int found = 0;
  for (int round = 0; round < 900; ++round) {
    const ValueList& alphabet = alphabets[round % 3];
    const std::uint64_t scale = round % 10 == 0 ? 400 : 8;
    const std::uint64_t length = 1 + random() % scale;
    const std::uint64_t random_part = length + random() % scale;
    ValueList values(1 + random() % (5 * scale));
    for (std::uint64_t n = 0; n < values.size(); ++n) {
      values[n] = n < random_part ? alphabet[random() % alphabet.size()] : values[n - length];
    }
    ValueTable table(budget);
    table.append<std::uint32_t>(values);
    const std::uint64_t window = 1 + random() % (2 * scale);
    const std::optional<Period> expected = plain_repetition(values, window);
    ASSERT_EQ(find_repetition(table, window), expected) << "round " << round;
    found += expected ? 1 : 0;
  }
  EXPECT_GT(found, 200);
}

TEST(FindArithmeticRepetition, FindsTheSaltus) {
  Budget budget;
  ValueTable table(budget);
  table.append<std::uint32_t>(ValueList{9, 0, 2, 1, 3, 5, 4, 6, 8, 7});
  EXPECT_EQ(find_arithmetic_repetition(table, 6, budget), (Period{3, 1, 3}));
  EXPECT_EQ(find_arithmetic_repetition(table, 7, budget), std::nullopt);
}

TEST(FindArithmeticRepetition, IsNotFooledByStepsThatWrapAround) {
  Budget budget;
  ValueTable table(budget);
  table.append<std::uint32_t>(ValueList{0, 100, 200, 44, 144});
  EXPECT_EQ(find_arithmetic_repetition(table, 3, budget), std::nullopt);
}

}  // namespace
}  // namespace grundy::testing
