#include "core/sum.hpp"

#include "core/game.hpp"
#include "core/text.hpp"

namespace grundy {

std::string write_sum(const Sum& sum) {
  std::string text;
  const Game* previous = nullptr;
  for (const auto& [game, position, copies] : sum) {
    if (previous == nullptr || game->name() != previous->name()) {
      text += (text.empty() ? "" : " + ") + shell_word(game->name());
    }
    text += ' ' + game->write(position);
    if (copies != 1) text += '@' + copies.to_string();
    previous = game;
  }
  return text;
}

Sum after_move(Sum sum, std::size_t index, const Move& move) {
  auto place = sum.begin() + static_cast<std::ptrdiff_t>(index);
  place->copies -= 1;
  if (place->copies == 0) place = sum.erase(place);
  sum.insert(place, move.leaves.begin(), move.leaves.end());
  return sum;
}

}  // namespace grundy
