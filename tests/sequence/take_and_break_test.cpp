// The kernel against the definition, on codes of every kind.

#include <gtest/gtest.h>

#include <string>

#include "sequence/take_and_break_support.hpp"

namespace grundy::testing {
namespace {

void expect_definition(const TakeAndBreakCode& code, std::size_t last) {
  SCOPED_TRACE(code.to_string());
  expect_table(TakeAndBreakRun(code).to(last / 3).to(last).table, values_by_definition(code, last));
}

void expect_definition_on_random_codes(const CodeRecipe& recipe, int codes, std::size_t last) {
  std::mt19937 random(last);
  while (codes-- > 0) expect_definition(recipe.draw(random), last);
}

TEST(TakeAndBreak, CodesWithoutSplits) {
  expect_definition_on_random_codes({.digit_limit = 4, .most_places = 90}, 30, 400);
  expect_definition_on_random_codes({.digit_limit = 4, .most_cycle = 4}, 30, 300);
}

TEST(TakeAndBreak, OctalCodes) {
  expect_definition_on_random_codes({}, 60, 300);
  expect_definition_on_random_codes({.unequal = true}, 60, 301);
  expect_definition_on_random_codes({.most_places = 60, .unequal = true}, 10, 302);
}

TEST(TakeAndBreak, HexadecimalCodes) {
  expect_definition_on_random_codes({.digit_limit = 16}, 40, 120);
  expect_definition_on_random_codes({.digit_limit = 16, .unequal = true}, 40, 121);
  expect_definition(TakeAndBreakCode::parse("0.3F"), 400);
}

TEST(TakeAndBreak, RepeatingDigits) {
  expect_definition_on_random_codes({.most_cycle = 4, .unequal = true}, 30, 150);
  expect_definition_on_random_codes({.digit_limit = 16, .most_cycle = 3, .unequal = true}, 30, 50);
}

TEST(TakeAndBreak, LongRunsOfOneDigit) {
  expect_definition(TakeAndBreakCode::parse("0." + std::string(70, '7')), 500);
  expect_definition(TakeAndBreakCode::parse("0.00" + std::string(9, 'F') + "0444"), 130);
}

TEST(TakeAndBreak, ValuesPassSixteenBits) {
  EXPECT_EQ(TakeAndBreakRun(TakeAndBreakCode::parse("0.[3]")).to(70000).table[70000], 70000);
}

}  // namespace
}  // namespace grundy::testing
