#include <grundy/grundy.hpp>
#include <iostream>

int main() try {
  const grundy::Solution solution = grundy::solve("nim 3 + kayles 20");
  std::cout << "value " << *solution.value << ": " << solution.winning_moves[0].text << '\n';

  for (const auto& value : grundy::table("sub:squares", 0, 20)) std::cout << *value;

  const grundy::PeriodAnswer answer = grundy::period("0.137", 1000, {.threads = 1, .seconds = 60});
  if (answer.proved) std::cout << "\nperiod " << answer.proved->period << '\n';
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
