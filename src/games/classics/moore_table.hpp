#pragma once

#include <cstdint>
#include <list>
#include <vector>

#include "core/claimed_vector.hpp"
#include "search/searching_evaluator.hpp"

namespace grundy {

/// The values of Moore's Nim that no formula gives. A few heaps get a table of all smaller
/// positions. Many small heaps get a search, which takes equal heaps for what they are.
class MooreTable final : public Evaluator {
 public:
  /// `most` is K.
  MooreTable(const Game& game, std::size_t most, Budget& budget)
      : game_(game), most_(most), budget_(budget), search_(game, budget) {}

  std::optional<ExactValue> value(const Position& position, Effort effort) override;

 private:
  /// Every position that is, heap for heap, at most `corner`. The last heap runs fastest.
  struct Box {
    Box(Position largest, std::size_t most, Budget& budget);

    bool holds(const Position& heaps) const;
    std::uint32_t operator[](const Position& heaps) const;

    Position corner;
    std::vector<std::size_t> strides;
    ClaimedVector<std::uint32_t> values;
  };

  const Game& game_;
  std::size_t most_;
  Budget& budget_;
  std::list<Box> boxes_;  // The latest few, since a sum's moves are valued after all its positions.
  SearchingEvaluator search_;
};

}  // namespace grundy
