#include <grundy/grundy.hpp>
#include <iostream>

int main() try {
  const grundy::Solution solution = grundy::solve("nim 3 + kayles 20");
  std::cout << "value " << *solution.value << ": " << solution.winning_moves[0].text << '\n';

  for (const std::uint32_t value : grundy::table("sub:squares", 0, 20)) std::cout << value;

  const grundy::PeriodAnswer answer = grundy::period("0.137", {.limits = {.seconds = 60}});
  if (answer.proved) std::cout << "\nperiod " << answer.proved->period << '\n';

  std::cout << grundy::count("kayles", 1, 1000, {.heaps = 3}).losing << " starts lose\n";

  // Take at least one stone, and at most half of them.
  const grundy::Rules half("half", [](grundy::Moves to, std::int64_t n) {
    for (std::int64_t take = 1; 2 * take <= n; ++take) to.move(n - take);
  });
  std::cout << grundy::solve(half, "10 + nim 1").winning_moves[0].text << '\n';
  for (const grundy::GuessedFormula& guess : grundy::guess(half, {.last = 1000}))
    std::cout << "perhaps " << guess.formula << '\n';
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
