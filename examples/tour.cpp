#include <grundy/grundy.hpp>
#include <iostream>

int main() try {
  const grundy::Solution solution = grundy::solve("nim 3 + kayles 20");
  std::cout << "value " << *solution.value << ": " << solution.winning_moves[0].text << '\n';

  for (const auto& value : grundy::table("sub:squares", 0, 20)) std::cout << *value;

  const grundy::PeriodAnswer answer = grundy::period("0.137", 1000, {.threads = 1, .seconds = 60});
  if (answer.proved) std::cout << "\nperiod " << answer.proved->period << '\n';

  // Take one stone, or split the heap in two.
  const grundy::Rules mine("mine", [](grundy::Moves to, std::int64_t n) {
    if (n > 0) to.move(n - 1);
    for (std::int64_t a = 1; 2 * a <= n; ++a) to.split(a, n - a);
  });
  std::cout << grundy::solve(mine, "10 + nim 1").winning_moves[0].text << '\n';
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
