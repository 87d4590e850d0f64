// Many codes differ only in moves that change no value. Let a finite code take at most t stones.
//
//   - A move that takes a whole heap plays no part past heap t.
//   - Let taking k allow any split in two, and let G(j) = 0. Then taking k + j and leaving one heap
//     is worth what the split into that heap and j is, and so adds no option.
//
// Two codes that agree on heaps 0..t and differ only in such moves therefore agree for ever.

#include "core/text.hpp"
#include "games/take_and_break.hpp"
#include "sequence/kernels.hpp"

namespace grundy {

std::string TakeAndBreak::twin_key(Budget& budget) const {
  const std::size_t places = code_.digits().size();
  constexpr std::size_t most_places = 64;  // The key must cost nothing beside the survey.
  if (!code_.is_finite() || places > most_places) return "";

  ValueTable values(budget);
  values.reserve(places);
  make_take_and_break_kernel(code_, budget)->extend(values, places - 1);
  std::string key;
  for (std::size_t place = 0; place < places; ++place) {
    bool leaves_one = code_[place].leaves(1);
    for (std::size_t k = 0; k < place; ++k) {
      leaves_one =
          leaves_one || (code_[k].leaves(2) && !code_[k].unequal && values[place - k] == 0);
    }
    key += fmt::format("{:d}{}{:d}={} ", leaves_one, code_[place].bits >> 2, code_[place].unequal,
                       values[place]);
  }
  return key;
}

}  // namespace grundy
