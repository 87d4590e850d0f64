#include "sequence/take_and_break_code.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "grundy/error.hpp"

namespace grundy {
namespace {

using CodeDigits = std::vector<TakeAndBreakCode::Digit>;

// Reads `part`, which lies within `code` and starts at `place`.
CodeDigits parse_digits(std::string_view code, std::string_view part, std::size_t place) {
  constexpr std::string_view hexadecimal = "0123456789abcdef";
  CodeDigits digits;
  const std::string lower = lowercase(part);
  for (std::size_t at = 0; at < lower.size(); ++at) {
    const bool marks_unequal = lower[at] == '!' || lower[at] == 'u';
    if (marks_unequal && !digits.empty() && digits.back().bits >= 4 && !digits.back().unequal) {
      digits.back().unequal = true;
    } else if (marks_unequal) {
      throw BadInput(
          fmt::format("{} in the code {} asks for unequal parts, so it must follow a digit that "
                      "splits (4 to F)",
                      in_quotes(part.substr(at, 1)), in_quotes(code)));
    } else if (const std::size_t bits = hexadecimal.find(lower[at]); bits != hexadecimal.npos) {
      digits.push_back({.bits = static_cast<unsigned>(bits)});
    } else {
      const bool is_ascii = (part[at] & 0x80) == 0;
      throw BadInput(
          fmt::format("{} at place {} of the code {} is not a digit; use 0 to 9 and A to F",
                      in_quotes(part.substr(at, is_ascii ? 1 : part.npos)), place + digits.size(),
                      in_quotes(code)));
    }
  }
  return digits;
}

std::string digits_text(std::span<const TakeAndBreakCode::Digit> digits) {
  std::string text;
  for (const auto& digit : digits)
    text += fmt::format("{:X}{}", digit.bits, digit.unequal ? "u" : "");
  return text;
}

}  // namespace

TakeAndBreakCode::TakeAndBreakCode(CodeDigits digits, CodeDigits cycle)
    : digits_(std::move(digits)), cycle_(std::move(cycle)) {
  for (std::size_t length = 1; length < cycle_.size(); ++length) {
    const auto rest = std::span(cycle_).subspan(length);
    if (cycle_.size() % length == 0 && std::equal(rest.begin(), rest.end(), cycle_.begin())) {
      cycle_.resize(length);
    }
  }
  while (!cycle_.empty() && digits_.size() > 1 && digits_.back() == cycle_.back()) {
    digits_.pop_back();
    std::ranges::rotate(cycle_, cycle_.end() - 1);
  }
  if (cycle_ == CodeDigits{Digit{}}) cycle_.clear();
  while (cycle_.empty() && digits_.size() > 1 && digits_.back().bits == 0) digits_.pop_back();
}

TakeAndBreakCode TakeAndBreakCode::parse(std::string_view text) {
  const std::size_t point = text.find('.');
  if (point == text.npos || text.size() == 1) {
    throw BadInput(
        fmt::format("the code {} needs a point and digits, as in 0.77", in_quotes(text)));
  }
  CodeDigits digits = point == 0 ? CodeDigits(1) : parse_digits(text, text.substr(0, point), 0);
  if (digits.size() != 1 || digits[0].leaves(0) || digits[0].leaves(1)) {
    throw BadInput(
        fmt::format("{} cannot stand before the point of {}: a move that takes nothing must split, "
                    "so use 0, 4, 8 or C",
                    in_quotes(text.substr(0, point)), in_quotes(text)));
  }
  const std::string_view rest = text.substr(point + 1);
  const std::size_t bracket = std::min(rest.find('['), rest.size());
  std::ranges::copy(parse_digits(text, rest.substr(0, bracket), 1), std::back_inserter(digits));
  if (bracket == rest.size()) return TakeAndBreakCode(std::move(digits));
  if (!rest.ends_with(']') || rest.size() - bracket < 3) {
    throw BadInput(
        fmt::format("the repeating digits of {} must end the code, in brackets, as in 0.1[37]",
                    in_quotes(text)));
  }
  CodeDigits cycle =
      parse_digits(text, rest.substr(bracket + 1, rest.size() - bracket - 2), digits.size());
  return TakeAndBreakCode(std::move(digits), std::move(cycle));
}

std::string TakeAndBreakCode::to_string() const {
  std::string fraction = digits_text(std::span(digits_).subspan(1));
  if (!is_finite()) fraction += fmt::format("[{}]", digits_text(cycle_));
  return fmt::format("{}.{}", digits_text(std::span(digits_).first(1)),
                     fraction.empty() ? "0" : fraction);
}

}  // namespace grundy
