#pragma once

#include "core/game.hpp"
#include "search/part_index.hpp"
#include "search/search.hpp"

namespace grundy {

/// Values by a search over Game::moves, for a game that has no better way.
class SearchingEvaluator final : public Evaluator {
 public:
  SearchingEvaluator(const Game& game, Budget& budget);

  std::optional<ExactValue> value(const Position& position, Effort effort) override;

 private:
  void report_moves_of(const Component& from, const Moves& to);

  const Game& game_;
  Budget& budget_;
  PartIndex parts_;
  Search search_;
};

}  // namespace grundy
