#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "core/game.hpp"
#include "sequence/sequence.hpp"

namespace grundy {

/// What is known of one position: its value, only that it is not 0, or nothing.
struct Assessment {
  std::optional<Natural> value;
  std::optional<Basis> basis;  ///< Empty when nothing is known.

  bool is_only_nonzero() const { return !value && basis; }
};

struct Verdict {
  Winner winner = Winner::second;
  std::optional<Natural> value;
  std::vector<Assessment> components;
  /// Without a value: the one component that is not 0, beside others that total 0.
  std::optional<std::size_t> decisive;
};

/// Chooses each position's method, owns the tables, and adds components up. The games must outlive
/// it.
class Solver {
 public:
  explicit Solver(Budget& budget) : budget_(budget) {}

  Budget& budget() { return budget_; }

  /// What theorems and modest work tell of a position.
  Assessment assess(const Game& game, const Position& position);

  /// A position's value, whatever it costs. Throws OutOfReach.
  ExactValue value(const Game& game, const Position& position);

  /// The XOR of the parts' values, if modest work finds them all.
  std::optional<Natural> value_if_modest(const Sum& sum);

  /// The winner, and every value that it needs or that modest work finds. Throws OutOfReach.
  Verdict verdict(const Sum& sum);

  /// The winner alone, which spares the values that a theorem makes needless.
  Winner winner(const Sum& sum);

  /// Tallies the moves in one copy of a component that leave the value `target`.
  void moves_to(const Component& from, const Natural& target, MoveTally& tally);

  /// Null if the game has none.
  Evaluator* evaluator(const Game& game);
  /// Null unless the game is evaluated by a sequence of heap values.
  Sequence* sequence(const Game& game);

 private:
  void settle_unknowns(const Sum& sum, Verdict& verdict, Natural& total);
  void list_moves_to(const Component& from, const Natural& target, MoveTally& tally);

  Budget& budget_;
  std::map<std::string, std::unique_ptr<Evaluator>> evaluators_;  // By the identity of the rules.
  std::unordered_map<const Game*, Evaluator*> evaluator_of_;
};

}  // namespace grundy
