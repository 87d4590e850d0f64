#include "core/unicode.hpp"

#include <algorithm>
#include <array>
#include <boost/nowide/utf/utf.hpp>
#include <span>

#include "core/text.hpp"
#include "grundy/error.hpp"

namespace grundy {
namespace {

struct CodeRange {
  char32_t first;
  char32_t last;
};

// clang-format off
constexpr auto space_codes = std::to_array<CodeRange>({
    {0x09, 0x0D}, {0x20, 0x20}, {0x85, 0x85}, {0xA0, 0xA0}, {0x1680, 0x1680}, {0x2000, 0x200A},
    {0x2028, 0x2029}, {0x202F, 0x202F}, {0x205F, 0x205F}, {0x3000, 0x3000}});

// The no-break and the narrow spaces, with which typesetters group digits.
constexpr auto grouping_codes = std::to_array<CodeRange>({
    {0xA0, 0xA0}, {0x2004, 0x200A}, {0x202F, 0x202F}, {0x205F, 0x205F}});

constexpr auto invisible_codes = std::to_array<CodeRange>({
    {0xAD, 0xAD}, {0x34F, 0x34F}, {0x61C, 0x61C}, {0x115F, 0x1160}, {0x17B4, 0x17B5},
    {0x180B, 0x180F}, {0x200B, 0x200F}, {0x202A, 0x202E}, {0x2060, 0x206F}, {0x3164, 0x3164},
    {0xFE00, 0xFE0F}, {0xFEFF, 0xFEFF}, {0xFFA0, 0xFFA0}, {0xFFF0, 0xFFF8}, {0x1BCA0, 0x1BCA3},
    {0x1D173, 0x1D17A}, {0xE0000, 0xE0FFF}});
// clang-format on

struct Character {
  char32_t code;  ///< Past all of Unicode if the bytes are not UTF-8.
  std::size_t length;
};

Character first_character(std::string_view text) {
  const char* next = text.data();
  const char32_t code = boost::nowide::utf::utf_traits<char>::decode(next, next + text.size());
  return {code, static_cast<std::size_t>(next - text.data())};
}

std::size_t leading_one_of(std::span<const CodeRange> ranges, std::string_view text) {
  const auto [code, length] = first_character(text);
  for (const CodeRange range : ranges) {
    if (code <= range.last) return code >= range.first ? length : 0;
  }
  return 0;
}

std::size_t trailing_one_of(std::span<const CodeRange> ranges, std::string_view text) {
  for (std::size_t length = 1; length <= std::min<std::size_t>(4, text.size()); ++length) {
    const std::string_view tail = text.substr(text.size() - length);
    if ((tail[0] & 0xC0) != 0x80) return leading_one_of(ranges, tail) == length ? length : 0;
  }
  return 0;
}

// The digit, ASCII or full-width, that the bytes are; 0 if they are none.
char digit_in(std::string_view bytes) {
  const auto [code, length] = first_character(bytes);
  const char32_t narrow = code >= U'０' && code <= U'９' ? code - U'０' + '0' : code;
  return length == bytes.size() && narrow >= '0' && narrow <= '9' ? static_cast<char>(narrow)
                                                                  : '\0';
}

// Takes the digits off one end of the text, but no more than a message shows.
std::string take_digits(std::string_view& text, bool from_end) {
  std::string digits;
  while (!text.empty() && digits.size() < 20) {
    const bool is_narrow = is_ascii(from_end ? text.back() : text.front());
    const std::size_t length = std::min<std::size_t>(is_narrow ? 1 : 3, text.size());
    const char digit = digit_in(text.substr(from_end ? text.size() - length : 0, length));
    if (digit == '\0') break;
    digits.insert(from_end ? 0 : digits.size(), 1, digit);
    text = text.substr(from_end ? 0 : length, text.size() - length);
  }
  return digits;
}

}  // namespace

std::size_t leading_space(std::string_view text) { return leading_one_of(space_codes, text); }
std::size_t trailing_space(std::string_view text) { return trailing_one_of(space_codes, text); }

std::size_t leading_invisible(std::string_view text) {
  return leading_one_of(invisible_codes, text);
}
std::size_t trailing_invisible(std::string_view text) {
  return trailing_one_of(invisible_codes, text);
}

void refuse_gap_in_number(std::string_view text, std::size_t at) {
  std::string_view before = text.substr(0, at);
  const std::string left = take_digits(before, true);
  if (left.empty()) return;

  std::string_view after = text.substr(at);
  std::string_view space;  // From the gap's one space on.
  while (const std::size_t length = leading_space(after) + leading_invisible(after)) {
    if (leading_space(after) != 0) {
      if (!space.empty() || is_ascii(after[0])) return;
      space = after;
    }
    after.remove_prefix(length);
  }
  const std::string right = take_digits(after, false);
  if (right.empty()) return;

  if (!space.empty()) {
    const bool is_fraction = before.ends_with('.') && !before.ends_with("..");
    if (is_fraction || left.size() > 3 || left == "0" || right.size() != 3) return;
    if (right[0] != '0' && leading_one_of(grouping_codes, space) == 0) return;
  }
  throw BadInput(fmt::format(
      "'{0}<U+{2:04X}>{1}' is ambiguous: {3}; write '{0}{1}' for one number, or use a plain space "
      "or a tab between two",
      left, right, static_cast<std::uint32_t>(first_character(text.substr(at)).code),
      space.empty() ? "an invisible character stands between its digits"
                    : "that space may separate thousands"));
}

std::string plain_spaces(std::string_view text) {
  std::string plain;
  plain.reserve(text.size());
  for (std::size_t at = 0; at < text.size();) {
    const std::string_view rest = text.substr(at);
    const std::string_view ascii(rest.begin(), std::ranges::find_if_not(rest, is_ascii));
    const std::size_t space = ascii.empty() ? leading_space(rest) : 0;
    const std::size_t gap = space + leading_invisible(rest);
    // In a name that is not UTF-8, the bytes around it might join into a new space.
    const bool parts_stray_bytes = space == 0 && !plain.empty() && !is_ascii(plain.back()) &&
                                   gap < rest.size() && (rest[gap] & 0xC0) == 0x80;
    if (gap != 0 && !parts_stray_bytes) {
      refuse_gap_in_number(text, at);
      if (space != 0) plain += ' ';
      at += gap;
    } else {
      const std::string_view kept = ascii.empty() ? rest.substr(0, 1) : ascii;
      plain += kept;
      at += kept.size();
    }
  }
  return plain;
}

}  // namespace grundy
