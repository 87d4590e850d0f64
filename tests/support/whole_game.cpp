#include "support/whole_game.hpp"

#include <algorithm>
#include <set>

#include "core/text.hpp"
#include "support/plain_play.hpp"

namespace grundy::testing {

std::string WholeGame::name(const Sum& sum) {
  std::vector<std::string> names;
  for (const auto& [game, position, copies] : sum) {
    names.insert(names.end(), copies.word(), game->name() + ' ' + game->write(position));
  }
  std::ranges::sort(names);
  return joined(names, " + ");
}

WholeGame::WholeGame(const Sum& root, Convention convention) {
  std::vector<std::pair<Sum, Node*>> pending{{root, &nodes_[name(root)]}};
  while (!pending.empty()) {
    const auto [sum, node] = pending.back();
    pending.pop_back();
    for (std::size_t i = 0; i < sum.size(); ++i) {
      for (const Move& move : all_moves(*sum[i].game, sum[i].position)) {
        node->wins_at_once |= move.wins_at_once;
        if (move.wins_at_once) continue;
        const Sum left = after_move(sum, i, move);
        const auto [place, is_new] = nodes_.try_emplace(name(left));
        if (is_new) pending.emplace_back(left, &place->second);
        node->options.push_back(&place->second);
      }
    }
  }
  decide(convention);
}

// Round r decides the games that last r moves.
void WholeGame::decide(Convention convention) {
  for (unsigned round = 0, last_change = 0; round <= last_change + 1; ++round) {
    for (auto& [text, node] : nodes_) {
      if (node.length) continue;
      const auto leaves = [round](Winner winner) {
        return
            [=](const Node* option) { return option->winner == winner && option->length < round; };
      };
      if (node.options.empty() && !node.wins_at_once) {
        node.winner = convention == Convention::normal ? Winner::second : Winner::first;
      } else if (node.wins_at_once ? round > 0
                                   : std::ranges::any_of(node.options, leaves(Winner::second))) {
        node.winner = Winner::first;
      } else if (!node.wins_at_once && std::ranges::all_of(node.options, leaves(Winner::first))) {
        node.winner = Winner::second;
      } else {
        continue;
      }
      node.length = last_change = round;
    }
  }
}

Winner WholeGame::winner(const Sum& sum) const { return nodes_.at(name(sum)).winner; }

Winner WholeGame::winner_by(const Sum& sum, std::size_t index, const Move& move) const {
  return move.wins_at_once ? Winner::first : opposite(winner(after_move(sum, index, move)));
}

Natural WholeGame::winning_moves(const Sum& sum) const {
  Natural count = 0;
  for (std::size_t i = 0; i < sum.size(); ++i) {
    for (const Move& move : all_moves(*sum[i].game, sum[i].position)) {
      if (winner_by(sum, i, move) == Winner::first) count += sum[i].copies;
    }
  }
  return count;
}

bool WholeGame::has_cycle() const {
  std::set<const Node*> ending;
  const auto ends = [&](const Node* node) { return ending.contains(node); };
  for (std::size_t before = SIZE_MAX; before != ending.size();) {
    before = ending.size();
    for (const auto& [text, node] : nodes_) {
      if (std::ranges::all_of(node.options, ends)) ending.insert(&node);
    }
  }
  return ending.size() < nodes_.size();
}

}  // namespace grundy::testing
