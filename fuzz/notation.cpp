// The input is a sum, perhaps followed by " --misere".

#include "harness.hpp"

namespace grundy::fuzz {
namespace {

// Every path leads here, and none to the disk.
std::string made_up_file(const std::string& path, Budget& /*budget*/) {
  if (path.ends_with("list.lua")) {
    return "function moves(...) local a, b = ... if a and a > 0 then move(b or 0, a - 1) end end";
  }
  if (path.ends_with("pair.lua")) {
    return "function legal(a, b) return a ~= 7 end\n"
           "function moves(a, b) if a == 1 then win() elseif a > 1 then move(b % 5, a % 3) end end";
  }
  if (path.ends_with(".lua")) {
    return "function moves(n) for a = 1, math.min(n // 2, param.k) do split(a, n - a) end end";
  }
  return "a b\nb c\nc b\nc d\na 1\n1 2\n2 d\ne e\n";
}

}  // namespace

void fuzz_notation(std::string_view input) {
  constexpr std::string_view flag = " --misere";
  const Convention convention = input.ends_with(flag) ? Convention::misere : Convention::normal;
  if (convention == Convention::misere) input.remove_suffix(flag.size());
  Budget budget(small_limits());
  Catalogue catalogue({.budget = budget, .read_file = made_up_file});
  Sum sum;
  if (attempt(budget, [&] { sum = catalogue.sum(input); })) return;
  if (longest_position(sum) > 1000) return;  // As from 1@1e7: slow, and nothing new.
  check_sum(sum, convention, catalogue, budget);
}

}  // namespace grundy::fuzz
