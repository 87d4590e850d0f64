#include "core/sum.hpp"

#include <algorithm>

#include "core/game.hpp"
#include "core/text.hpp"

namespace grundy {

std::string write_sum(const Sum& sum) {
  std::string text;
  const Game* previous = nullptr;
  for (const auto& [game, position, copies] : sum) {
    if (previous == nullptr || game->name() != previous->name() || game->takes_all_numbers()) {
      text += (text.empty() ? "" : " + ") + shell_word(game->name());
    }
    text += ' ' + game->write(position);
    if (copies != 1) text += (game->takes_all_numbers() ? " @" : "@") + copies.to_string();
    previous = game;
  }
  return text;
}

bool has_a_move(const Component& component) {
  const Game& game = *component.game;
  return !game.lists_moves(component.position) ||
         !game.moves(component.position, [](const Move&) { return false; });
}

std::optional<Sum> with_copies_apart(const Sum& sum, std::size_t most) {
  Sum apart;
  for (const auto& [game, position, copies] : sum) {
    if (copies > most - apart.size()) return std::nullopt;
    apart.insert(apart.end(), copies.word(), {game, position});
  }
  return apart;
}

std::size_t longest_position(const Sum& sum) {
  std::size_t longest = 1;
  for (const Component& part : sum) longest = std::max(longest, part.position.size());
  return longest;
}

bool always_has_value(const Sum& sum) {
  return std::ranges::all_of(sum,
                             [](const Component& part) { return part.game->always_has_value(); });
}

Sum after_move(Sum sum, std::size_t index, const Move& move) {
  auto place = sum.begin() + static_cast<std::ptrdiff_t>(index);
  place->copies -= 1;
  if (place->copies == 0) place = sum.erase(place);
  sum.insert(place, move.leaves.begin(), move.leaves.end());
  return sum;
}

}  // namespace grundy
