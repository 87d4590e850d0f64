#include <gmock/gmock.h>

#include "core/unicode.hpp"
#include "games/catalogue.hpp"
#include "games/family.hpp"
#include "grundy/error.hpp"

namespace grundy {
namespace {

using ::testing::HasSubstr;

std::string normal_form(std::string_view line) {
  Budget budget;
  Catalogue catalogue(budget);
  return write_sum(catalogue.sum(line));
}

std::string refusal(std::string_view line) try {
  return "accepted as " + normal_form(line);
} catch (const BadInput& error) {
  return error.what();
}

TEST(Notation, ReadsHeapsAsPeopleTypeThem) {
  for (const char* line :
       {"NIM 3 4 5", "nim 3,4,5", "nim 3, 4, 5,", "nim [3, 4, 5]", "nim 3，4，5", "nim\t3\t4;5\r",
        R"(nim "3","4","5")", "ｎｉｍ ３ ４ ５", "nim 03 2^2 0.5e1"}) {
    EXPECT_EQ(normal_form(line), "nim 3 4 5") << line;
  }
  EXPECT_EQ(normal_form("nim [1,000] 1,00 1000,000"), "nim 1 0 1 0 1000 0");
  EXPECT_EQ(normal_form("nim 10^9+7 + nim 5@1e3"), "nim 1000000007 5@1000");
}

TEST(Notation, StrayBytesNeverJoinIntoASpace) {
  const std::string once = plain_spaces("a\xE2\x80\u200B\uFEFF\x89z");
  EXPECT_EQ(plain_spaces(once), once);
}

TEST(Notation, EveryUnicodeSpaceSeparates) {
  for (const char* space :
       {"\u0085", "\u00A0", "\u1680", "\u2000", "\u2003", "\u2007", "\u2009", "\u200A", "\u2028",
        "\u202F", "\u205F", "\u3000", "\u200B\u00A0\u2060"}) {
    for (const std::string_view line :
         {" nim 1 2 3 + kayles 1000 200 ", "sub:2, 5 10 + 0.137 100", "'sub:2 5' 9", "wythoff 3 5",
          "moore:2 1 2 @3", "turtles H T H", "node-kayles:grid:2x2 start start", "chomp (3 2)"}) {
      std::string pasted;
      for (const char c : line) pasted += c == ' ' ? std::string(space) : std::string(1, c);
      EXPECT_EQ(normal_form(pasted), normal_form(line)) << pasted;
    }
  }
  EXPECT_EQ(normal_form("nim 100\u3000200 0\u00A0100 1\u00A0\u00A0200"), "nim 100 200 0 100 1 200");
}

TEST(Notation, WhatMayBeOneNumberIsAmbiguous) {
  for (const char* line : {"nim 1\u00A0000",
                           "nim 12\u202F500",
                           "nim 7 1\u2009234\u2009567",
                           "nim 1\u2003000",
                           "nim 1'000",
                           "nim 1’000’000",
                           "nim 1.000.000",
                           "nim 5@1\u00A0000",
                           "nim １\u00A0０００",
                           "bash:1\u00A0000 5",
                           "bash:1,000 5",
                           "'sub:1..2\u202F500' 5",
                           "sub:1,050 5",
                           "plate:1 3x1\u00A0000",
                           "nim 1\u200B2",
                           "nim 1\u00AD2",
                           "nim 1\uFEFF\u200E2",
                           "bash:1\u20602 5",
                           "nim １\u200B２",
                           "nim 1\u2060\u00A0000"}) {
    EXPECT_THAT(refusal(line), HasSubstr("ambiguous")) << line;
  }
  EXPECT_THAT(refusal("nim 12\u202F500"), HasSubstr("write '12500' for one number"));
  EXPECT_THAT([] { Natural::parse("1 000"); },
              ::testing::ThrowsMessage<BadInput>(HasSubstr("ambiguous")));
}

TEST(Notation, InvisibleCharactersMeanNothing) {
  EXPECT_EQ(
      normal_form("\uFEFFni\u00ADm \u200E3\u200F 4\uFE0F,\u200B5 + sub:\u200Bfib 7\U000E0001"),
      "nim 3 4 5 + sub:fib 7");
}

TEST(Notation, RefusesASumThatWouldNotFitTheMemory) {
  Budget budget({.memory = 100'000});
  std::string line = "nim";
  for (int i = 0; i < 5000; ++i) line += " 1";
  EXPECT_THROW(Catalogue(budget).sum(line), OutOfReach);
}

TEST(Notation, ReadsPairs) {
  for (const char* line :
       {"wythoff 3,5", "wythoff 3 5", "wythoff (3, 5)", "wythoff 3, 5", "wythoff （3，5）"}) {
    EXPECT_EQ(normal_form(line), "wythoff 3,5") << line;
  }
  EXPECT_EQ(normal_form("euclid [(1,200), (3, 4)@2] 5,6@3"), "euclid 1,200 3,4@2 5,6@3");
}

TEST(Notation, ABracketAfterAPlusGoesOnWithTheSameGame) {
  EXPECT_EQ(normal_form("nim 1 + moore:2 1 2 + (3, 4) + [5]"),
            normal_form("nim 1 + moore:2 1 2 + moore:2 3 4 + moore:2 5"));
}

TEST(Notation, GivesEachGameOneSpellingThatAShellAccepts) {
  EXPECT_EQ(normal_form("sub:5, 2,2,FIB,6..9,7 10"), "sub:2,5..9,fib 10");
  EXPECT_EQ(normal_form(".770 3 + 4!.0 9 + 0.3f 2"), "0.77 3 + 4u.0 9 + 0.3F 2");
  EXPECT_EQ(normal_form("0.7[77] 3 + 0.[3] 4"), "'0.[7]' 3 + nim 4");
  EXPECT_EQ(normal_form("'0.[7]' 3"), "'0.[7]' 3");
  EXPECT_EQ(normal_form("divisors 12:2:9:4 + plate:2 5X7 9"), "divisors 12:4:9 + plate:2 5x7 9");
  Budget budget;
  Catalogue catalogue(budget);
  EXPECT_EQ(write_sum(catalogue.sum(std::vector<std::string>{"sub:2 5", "3 4"})), "sub:2,5 3 4");
}

TEST(Notation, RefusalsNameTheWordAndTheFix) {
  const std::vector<std::pair<const char*, const char*>> cases{
      {"nim 1,000", "'1,000' is ambiguous: write '1000'"},
      {"nim 3 12,500, 7", "'12,500' is ambiguous"},
      {"nim 2.5", "'2.5' is not a whole number"},
      {"nim -1", "'-1' is negative"},
      {"nim", "nim has no position"},
      {"nim 3 +", "a game is missing"},
      {"nim 3 + 4", "'4' stands where a game should"},
      {"nim 3 kayles 5", "'kayles' is a game"},
      {"plate:1 5*7", "like 5x7"},
      {"wythoff 1,000 2,000", "'1,000' is ambiguous"},
      {"nim 5@0", "1 or more copies"},
      {"nim [3 4", "stays open"},
      {"nim:3 4", "must be written nim"},
      {"bash 4", "must be written bash:M"},
      {"withoff 3,5", "did you mean wythoff?"},
      {"S-Nim 3", "did you mean sub:SET?"},
      {"wythoff 1,2,3", "'1,2,3' has 3"},
      {"wythoff 1 2 3 4", "write each like 3,5"},
      {"sub:0,1 5", "amounts start at 1"},
      {"sub:5..2 5", "write 2..5"},
      {"sub:7-2 5", "two dots"},
      {"sub:sqares 5", "did you mean squares?"},
      {"row:0 5", "the K of row:K is 0"},
      {"plate:1 3x", "'3x' is no table"},
      {"divisors 6:7", "not in 1..6"},
      {"0.7G 5", "'G' at place 2"},
      {"3.7 5", "use 0, 4, 8 or C"},
      {"0.3! 5", "must follow a digit that splits"},
      {"0.[3]7 5", "must end the code"}};
  for (const auto& [line, message] : cases) EXPECT_THAT(refusal(line), HasSubstr(message)) << line;
}

TEST(Families, AreFoundByEachOfTheirNames) {
  for (const Family& family : families()) {
    for (const std::string_view name : family.other_names) {
      EXPECT_THAT(find_families(name), ::testing::Contains(&family)) << name;
    }
  }
  EXPECT_EQ(find_families("triangular").front()->name, "sub");
  EXPECT_THROW(find_families("chess960"), BadInput);
}

}  // namespace
}  // namespace grundy
