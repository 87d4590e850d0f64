#include "grundy/natural.hpp"

#include <gtest/gtest.h>

#include <random>

#include "core/arithmetic.hpp"
#include "grundy/error.hpp"

namespace grundy {
namespace {

Natural random_natural(std::mt19937_64& random) {
  Natural number = 0;
  for (int word = 0; word < 3; ++word) number = (number << 64) | random();
  return number >> (random() % 192);
}

TEST(Natural, ArithmeticIsConsistentAcrossTheWordBoundary) {
  std::mt19937_64 random(1);
  for (int round = 0; round < 3000; ++round) {
    const Natural a = random_natural(random);
    const Natural b = random_natural(random) + 1;
    EXPECT_EQ(a + b - b, a);
    EXPECT_EQ(a * b / b, a);
    EXPECT_EQ(a / b * b + a % b, a);
    EXPECT_EQ((a ^ b) + 2 * (a & b), a + b);
    EXPECT_EQ((a | b) - (a & b), a ^ b);
    EXPECT_EQ(a << 7, a * 128);
    EXPECT_EQ(b >> (b.bit_width() - 1), 1);
    EXPECT_EQ(Natural::parse(a.to_string()), a);
    EXPECT_EQ(isqrt(b * b), b);
    EXPECT_EQ(isqrt(b * b - 1), b - 1);
  }
}

TEST(Natural, HasNoNegativesAndNoDivisionByZero) {
  EXPECT_THROW(Natural(-1), std::domain_error);
  EXPECT_THROW(Natural(1) - 2, std::domain_error);
  EXPECT_THROW(Natural(1) % 0, std::domain_error);
}

TEST(Natural, ReadsNumbersAsPeopleWriteThem) {
  EXPECT_EQ(Natural::parse("010"), 10);
  EXPECT_EQ(Natural::parse("1_000_000"), 1'000'000);
  EXPECT_EQ(Natural::parse("2.5E+6"), 2'500'000);
  EXPECT_EQ(Natural::parse("7.0"), 7);
  EXPECT_EQ(Natural::parse("10^9+7"), 1'000'000'007);
  EXPECT_EQ(Natural::parse("3*2^4-1"), 47);
  EXPECT_EQ(Natural::parse("2^64-1"), UINT64_MAX);
  EXPECT_EQ(Natural::parse("2^64").to_string(), "18446744073709551616");
  EXPECT_EQ(Natural::parse("10^10000-1").to_string(), std::string(10'000, '9'));
}

TEST(Natural, RefusesWhatIsNoNumber) {
  for (const char* text : {"", "-1", "2.5", "1.000", "1e", "1__0", "1_", "3-4", "2^3^2", "0x10"}) {
    EXPECT_THROW(Natural::parse(text), BadInput) << text;
  }
  for (const char* text :
       {"1e10000", "9^999999999999", "1e99999999999999999999", "1e9999*1e9999"}) {
    EXPECT_THROW(Natural::parse(text), OutOfReach) << text;
  }
}

}  // namespace
}  // namespace grundy
