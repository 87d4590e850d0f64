#include "questions/guess.hpp"

#include <algorithm>
#include <map>

namespace grundy {
namespace {

Clues clues_in(const Samples& values) {
  constexpr std::size_t most_losses = 40;
  constexpr std::size_t most_values = 20;
  // By the largest number, so that a short list is not all of one row.
  const auto order = [&](std::size_t index) {
    return std::pair(std::ranges::max(values.point(index)), index);
  };
  std::vector<std::size_t> losses;
  std::map<std::uint32_t, std::size_t> first_at;
  for (std::size_t index = 0; index < values.cells.size(); ++index) {
    if (values.cells[index] == 0) losses.push_back(index);
    if (!Samples::is_number(values.cells[index])) continue;
    std::size_t& first = first_at.try_emplace(values.cells[index], index).first->second;
    if (values.arity > 1 && order(index) < order(first)) first = index;
    if (first_at.size() > most_values) first_at.erase(std::prev(first_at.end()));
  }
  Clues clues{.loss_count = losses.size()};
  const auto shown = std::span(losses).first(std::min(most_losses, losses.size()));
  std::ranges::partial_sort(losses, losses.begin() + std::ssize(shown), {}, order);
  for (const std::size_t index : shown) clues.first_losses.push_back(values.position(index));
  for (const auto& [value, index] : first_at)
    clues.first_of_value.emplace_back(value, values.position(index));
  return clues;
}

}  // namespace

GuessAnswer guess_formulas(Solver& solver, const Game& game, std::optional<std::uint64_t> last) {
  constexpr std::size_t most_guesses = 2;
  Guesser guesser(solver, game, last);
  GuessAnswer answer{.convention = solver.convention(),
                     .guesses = guesser.find_best(most_guesses),
                     .computed_to = guesser.values().side - 1,
                     .hidden_code = guesser.hidden_code(),
                     .by_rules_to = guesser.exact_side() - 1,
                     .clues = clues_in(guesser.values())};
  answer.clues.false_pattern = guesser.false_pattern();
  answer.clues.range_is_too_short = fitted_side(guesser.values()) == 0;
  return answer;
}

}  // namespace grundy
