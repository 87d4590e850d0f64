#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "core/game.hpp"
#include "engine/misere_play.hpp"
#include "sequence/sequence.hpp"

namespace grundy {

/// What is known of one position: its value, that it has none, only that it is not 0, or nothing.
struct Assessment {
  static Assessment of(const GeneralValue& found) {
    return {found.is_finite() ? std::optional(found.value) : std::nullopt, Basis::computed,
            found.kind};
  }

  std::optional<Natural> value;
  std::optional<Basis> basis;  ///< Empty when nothing is known.
  GeneralValue::Kind kind = GeneralValue::Kind::finite;

  bool has_no_value() const { return kind != GeneralValue::Kind::finite; }
  bool is_only_nonzero() const { return !value && basis && !has_no_value(); }
};

struct Verdict {
  Winner winner = Winner::second;
  std::optional<Natural> value;
  GeneralValue::Kind kind = GeneralValue::Kind::finite;
  std::vector<Assessment> components;
  /// Without a value: the one component that lacks one, and the XOR of the others.
  std::optional<std::size_t> decisive;
  std::optional<Natural> others = 0;

  bool is_conjectured() const;
};

class Conjectures;

/// Chooses each position's method, owns the tables, and adds components up. The games must outlive
/// it. The convention governs `verdict` and `winner`. Values are those of normal play, unless
/// a function says otherwise.
class Solver {
 public:
  explicit Solver(Budget& budget, Convention convention = Convention::normal)
      : budget_(budget), convention_(convention) {}

  Budget& budget() { return budget_; }
  Convention convention() const { return convention_; }
  bool is_misere() const { return convention_ == Convention::misere; }

  /// What theorems and modest work tell of a position.
  Assessment assess(const Game& game, const Position& position);

  /// From now on `verdict` falls back on these where modest work fails; null for none.
  void trust(Conjectures* conjectures) { conjectures_ = conjectures; }
  Conjectures* conjectures() const { return conjectures_; }
  /// As `assess` or, where that knows nothing, by a conjecture. With conjectures, the value is that
  /// of the solver's convention.
  Assessment assess_or_conjecture(const Game& game, const Position& position);

  /// A position's value, whatever it costs. Throws OutOfReach, also if it has none.
  ExactValue value(const Game& game, const Position& position);

  /// The same for a position that may have no finite value. Empty only under modest effort.
  std::optional<GeneralValue> general_value(const Game& game, const Position& position,
                                            Effort effort);

  /// The same under the solver's convention, whatever it costs.
  GeneralValue value_under_convention(const Game& game, const Position& position);
  /// The sum of the parts' values, if modest work finds them all.
  std::optional<GeneralValue> general_value_if_modest(const Sum& sum);
  /// The same, if it is finite.
  std::optional<Natural> value_if_modest(const Sum& sum);

  /// The winner, and every value that it needs or that modest work finds. Throws OutOfReach.
  Verdict verdict(const Sum& sum);

  /// The winner alone, which spares the values that a theorem makes needless.
  Winner winner(const Sum& sum);

  /// Tallies the moves in one copy of a component that leave the value `target` or win at once.
  void moves_to(const Component& from, const Natural& target, MoveTally& tally);

  Evaluator& evaluator(const Game& game);
  /// For a game that does not always have a value.
  GeneralEvaluator& general_evaluator(const Game& game) {
    return static_cast<GeneralEvaluator&>(evaluator(game));
  }
  /// Null unless the game is evaluated by a sequence of heap values.
  Sequence* sequence(const Game& game);
  MiserePlay& misere_play();

 private:
  Verdict misere_verdict(const Sum& sum);
  std::optional<Verdict> conjectured_misere_verdict(const Sum& sum);
  Winner misere_winner(const Sum& sum);
  void find_what_has_no_value(const Sum& sum, Verdict& verdict);
  void decide_without_value(const Sum& sum, Verdict& verdict);
  void settle_unknowns(const Sum& sum, Verdict& verdict, Natural& total);
  void list_moves_to(const Component& from, const Natural& target, MoveTally& tally);

  Budget& budget_;
  Convention convention_;
  std::map<std::string, std::unique_ptr<Evaluator>> evaluators_;  // By the identity of the rules.
  std::unordered_map<const Game*, Evaluator*> evaluator_of_;
  std::optional<MiserePlay> misere_play_;
  Conjectures* conjectures_ = nullptr;
  std::uint64_t steps_before_conjecture_ = 4'000'000;  // Halves each time: a sum may be long.
};

}  // namespace grundy
