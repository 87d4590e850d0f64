#include "search/game_lengths.hpp"

#include "grundy/error.hpp"

namespace grundy {

GameLengths::GameLengths(const Sum& root, Convention convention, std::uint64_t most_moves,
                         Budget& budget)
    : space_(SumSpace::Use::game_lengths, most_moves, budget), states_(budget) {
  constexpr std::size_t most_distinct_parts = 64;
  Adjacency options(budget);
  states_.insert(space_.state_of(root));
  SumState state;
  SumState option;
  while (options.size() < states_.size()) {
    states_.read(options.size(), state);
    for (SumSpace::Cursor cursor; space_.next_option(state, cursor, option);) {
      if (options.edge_count() == most_moves || option.size() > 2 * most_distinct_parts) {
        throw OutOfReach("the whole game is too large to lay out");
      }
      options.add_edge(states_.insert(option));
    }
    options.end_node();
  }
  remoteness_.emplace(options, convention, budget);
}

}  // namespace grundy
