#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "questions/winning_moves.hpp"

namespace grundy {

/// A game in play, with its past.
class Match {
 public:
  struct Choice {
    SumMove move;
    std::string text;
  };

  /// This and `play` throw OutOfReach where the moves cannot be listed, or are more than 100,000.
  Match(const Sum& start, Convention convention);

  /// Each copy is a component of its own.
  const Sum& sum() const { return history_.back(); }
  const std::vector<Choice>& choices() const { return choices_; }
  std::size_t moves_made() const { return history_.size() - 1; }
  Winner to_move() const { return moves_made() % 2 == 0 ? Winner::first : Winner::second; }
  /// Empty while the game goes on.
  std::optional<Winner> winner() const;

  /// The choices whose texts start with these words. Small words, and the verb, may be left out.
  std::vector<const Choice*> choices_called(std::string_view typed) const;

  void play(const SumMove& move);
  void undo();

 private:
  void enter(const Sum& sum);

  Convention convention_;
  std::vector<Sum> history_;
  std::vector<Choice> choices_;
  bool won_at_once_ = false;
};

}  // namespace grundy
