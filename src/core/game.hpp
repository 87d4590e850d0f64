#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "core/appearance.hpp"
#include "core/budget.hpp"
#include "core/evaluator.hpp"
#include "core/move_tally.hpp"
#include "core/sum.hpp"
#include "grundy/answers.hpp"

namespace grundy {

/// Receives moves one at a time, and returns whether it wants another.
using MoveVisitor = std::function<bool(const Move&)>;

struct PeriodTheorem {
  Repetition repetition;
  std::string statement;
};

/// Each of `length` values, from `first` up, belongs to so many positions.
struct ValueRun {
  Natural first;
  Natural length;
  Natural positions;
};

/// The rules of an impartial game. Immutable.
///
/// A game must state its moves. Everything after them is a shortcut that it may offer, and the
/// tests compare each with plain mex over those moves.
class Game {
 public:
  explicit Game(std::string name) : name_(std::move(name)) {}
  Game(const Game&) = delete;
  Game& operator=(const Game&) = delete;
  virtual ~Game() = default;

  // Notation. The defaults suit a game on one heap.

  const std::string& name() const { return name_; }
  /// Equal for two names of the same rules, such as kayles and 0.77.
  virtual std::string identity() const { return name_; }
  virtual Appearance appearance() const { return {"heap", Shape::heap}; }
  /// How many numbers range over a table of this game; 0 if it has no table.
  virtual std::size_t arity() const { return 1; }
  /// Whether all the numbers after its name make one position.
  virtual bool takes_all_numbers() const { return false; }
  /// If its positions are a list of names, how many. They are then {0}, {1}, ...
  virtual std::optional<std::uint64_t> named_positions() const { return std::nullopt; }
  virtual std::string_view position_name(const Position& /*position*/) const { return ""; }
  /// Reads the positions that follow the game's name. Throws BadInput.
  virtual Sum read(std::string_view text) const;
  virtual std::string write(const Position& position) const;
  /// A move in words. `subject` names the component, as in "heap 2".
  virtual std::string describe(const Position& from, const Move& move,
                               std::string_view subject) const;
  /// The position with one of its moves marked, if given. Empty unless it lies on a small grid.
  virtual std::optional<Diagram> diagram(const Position& /*position*/,
                                         const Move* /*highlighted*/) const {
    return std::nullopt;
  }
  /// The same as rows of plain text, each ending in a line break; "" if there is nothing to draw.
  virtual std::string draw(const Position& position, const Move* highlighted) const;

  // Rules.

  /// Gives each move to `visit`, in the documented order. Returns false if `visit` stopped it.
  virtual bool moves(const Position& position, const MoveVisitor& visit) const = 0;
  /// False where the moves are a continuum; `moves` must not be called there.
  virtual bool lists_moves(const Position& /*position*/) const { return true; }

  /// Tables skip the positions that are not.
  virtual bool is_legal(const Position& /*position*/) const { return true; }
  /// False if play may loop, or a move may win at once. Its evaluator is then a GeneralEvaluator.
  virtual bool always_has_value() const { return true; }

  // Shortcuts.

  /// One position for all that are the same game but for a symmetry.
  virtual Position canonical(Position position) const { return position; }
  /// The position as a sum of independent, canonical parts. It is the same game move for move, so
  /// it serves in misère play too.
  virtual Sum parts(const Position& position) const { return {{this, canonical(position)}}; }
  /// Whether it is a Nim heap of position[0] stones, move for move.
  virtual bool is_nim_heap(const Position& /*position*/) const { return false; }
  /// The value, by a theorem.
  virtual std::optional<Natural> value(const Position& /*position*/) const { return std::nullopt; }
  /// The winner, by a theorem that gives no value.
  virtual std::optional<Winner> winner(const Position& /*position*/) const { return std::nullopt; }
  /// Tallies the moves that leave the value `target`, which is not the position's own. Returns
  /// false, with the tally untouched, where it has no shortcut.
  virtual bool moves_to(const Position& /*position*/, const Natural& /*target*/,
                        MoveTally& /*tally*/) const {
    return false;
  }
  /// Every b, ascending, for which the position a,b loses.
  virtual std::optional<std::vector<Natural>> losing_partners(const Natural& /*a*/) const {
    return std::nullopt;
  }
  /// How many positions lose, among those whose numbers all lie in first..last.
  virtual std::optional<Natural> count_losing(const Natural& /*first*/,
                                              const Natural& /*last*/) const {
    return std::nullopt;
  }
  /// The histogram of their values, where a formula gives it.
  virtual std::optional<std::vector<ValueRun>> value_runs(const Natural& /*first*/,
                                                          const Natural& /*last*/) const {
    return std::nullopt;
  }
  /// The least period of the values, where a formula gives it.
  virtual std::optional<PeriodTheorem> period() const { return std::nullopt; }
  /// Games with one key provably have the same values and the same period, proof and all. Empty if
  /// no such twins are known.
  virtual std::string twin_key(Budget& /*budget*/) const { return ""; }
  /// What computes the values that no theorem gives; if null, a search over `moves` does.
  virtual std::unique_ptr<Evaluator> evaluator(Budget& /*budget*/) const { return nullptr; }
  /// Why `value` or `winner` is right at this position, for a learner; "" if neither applies.
  virtual std::string argument(const Position& /*position*/) const { return ""; }

  /// The move that leaves these heaps of this game. Empty heaps are dropped.
  Move leaving_heaps(std::initializer_list<Natural> heaps) const;
  /// The move that leaves one position of this game.
  Move leaving(Position position) const { return {{{this, std::move(position)}}}; }

 private:
  std::string name_;
};

}  // namespace grundy
