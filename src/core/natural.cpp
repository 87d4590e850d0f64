// The only file that sees Boost.Multiprecision, which is slow to compile.

#include "grundy/natural.hpp"

#include <boost/multiprecision/cpp_int.hpp>
#include <limits>
#include <ostream>

namespace grundy {

struct Natural::Big {
  using Integer = boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>,
                                                boost::multiprecision::et_off>;
  Integer integer;

  static Integer of(const Natural& number) {
    return number.big_ ? number.big_->integer : Integer(number.word_);
  }

  static Natural narrowed(Integer integer) {
    if (integer < 0) throw std::domain_error("a Natural cannot be negative");
    constexpr auto word_max = std::numeric_limits<std::uint64_t>::max();
    Natural number = static_cast<std::uint64_t>(integer & word_max);
    if (integer > word_max) number.big_.reset(new Big{std::move(integer)});
    return number;
  }
};

void Natural::BigDeleter::operator()(Big* big) const noexcept { delete big; }

Natural::BigPointer Natural::clone(const Big& big) { return BigPointer(new Big(big)); }

Natural Natural::big_apply(char operation, const Natural& a, const Natural& b) {
  if ((operation == '/' || operation == '%') && b == 0) throw std::domain_error("division by 0");
  const Big::Integer x = Big::of(a);
  const Big::Integer y = Big::of(b);
  // clang-format off
  switch (operation) {
    case '+': return Big::narrowed(x + y);
    case '-': return Big::narrowed(x - y);
    case '*': return Big::narrowed(x * y);
    case '/': return Big::narrowed(x / y);
    case '%': return Big::narrowed(x % y);
    case '^': return Big::narrowed(x ^ y);
    case '&': return Big::narrowed(x & y);
    case '|': return Big::narrowed(x | y);
    case '<': return Big::narrowed(x << b.word_);
    default:  return Big::narrowed(x >> b.word_);
  }
  // clang-format on
}

std::strong_ordering Natural::big_compare(const Natural& a, const Natural& b) {
  if (!a.big_) return std::strong_ordering::less;
  if (!b.big_) return std::strong_ordering::greater;
  return a.big_->integer.compare(b.big_->integer) <=> 0;
}

std::uint64_t Natural::big_bit_width() const { return msb(big_->integer) + 1; }

std::string Natural::to_string() const {
  return big_ ? big_->integer.str() : std::to_string(word_);
}

std::ostream& operator<<(std::ostream& stream, const Natural& number) {
  return stream << number.to_string();
}

}  // namespace grundy
