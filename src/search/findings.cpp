#include "search/findings.hpp"

#include <bit>

#include "grundy/error.hpp"

namespace grundy {

void Findings::set_finite(Key key, Mark::Kind kind, std::uint32_t value) {
  if (value >= Mark::payload_limit) throw OutOfReach("a value passes the search's limit of 5e8");
  value_bound_ = std::max(value_bound_, std::bit_ceil(value + 1));
  set(key, {kind, value});
}

void Findings::set_endless(Key key, std::span<const std::uint32_t> exits) {
  if (exits_.size() >= Mark::payload_limit) {
    throw OutOfReach("the endless positions have more than the search's limit of 5e8 exits");
  }
  const auto place = static_cast<std::uint32_t>(exits_.size());
  exits_.push_back(static_cast<std::uint32_t>(exits.size()));
  exits_.append(exits);
  set(key, {Mark::Kind::endless, place});
}

GeneralValue Findings::value(Mark mark) const {
  if (mark.is_finite()) return GeneralValue::finite(mark.payload());
  if (mark.kind() == Mark::Kind::instant) return GeneralValue::instant();
  return GeneralValue::endless({exits(mark).begin(), exits(mark).end()});
}

}  // namespace grundy
