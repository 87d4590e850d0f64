#pragma once

// The questions that Grundy answers; see docs/library.md. Games and sums are written as on the
// command line. Every function throws the errors of error.hpp, and may run on several threads at
// once: calls share nothing, so each builds its own tables.

#include <concepts>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "grundy/answers.hpp"
#include "grundy/error.hpp"
#include "grundy/limits.hpp"
#include "grundy/natural.hpp"
#include "grundy/nimber.hpp"
#include "grundy/rules.hpp"

namespace grundy {

/// A parameter that takes a game: its notation, such as "sub:2,5", or your own Rules. Like a
/// string_view, it only refers to its argument.
class GameView {
 public:
  GameView(const std::convertible_to<std::string_view> auto& notation) : notation_(notation) {}
  GameView(const Rules& rules) : rules_(&rules) {}

 private:
  friend class Inquiry;

  std::string_view notation_;
  const Rules* rules_ = nullptr;
};

struct SolveOptions {
  /// How many winning moves to list. With 0 they are not counted either.
  std::uint64_t moves = 10;
  /// Compute every value, even if the winner is known without. Not for misère play.
  bool values = false;
  Convention convention = Convention::normal;
  /// Where nothing else reaches, answer by a formula that is not proved.
  bool trust_guess = false;
  Limits limits{};
};

/// Solves a sum such as "nim 3 + sub:fib 5 7", with numbers of up to 10,000 digits. A theorem
/// answers at once. Otherwise a game costs one table, to its largest heap or to its period, or a
/// search of what can be reached: two calls of its rules for each position, or five on cycles.
Solution solve(std::string_view sum, const SolveOptions& options = {});

/// The same for a sum that starts with positions of `game`, as in "3,4 5,6" or "7 + nim 2".
/// In it the name of your Rules means them, so that a move's `replacement` can be given back.
Solution solve(GameView game, std::string_view positions, const SolveOptions& options = {});

/// How many numbers make a position, and so how many axes a table has; 0 for lists of any length.
/// It costs the reading of the game's file, if it has one.
std::size_t arity(GameView game);

struct TableOptions {
  Convention convention = Convention::normal;
  Limits limits{};
};

/// In a table: a position that is not legal, or has no finite value.
inline constexpr std::uint32_t no_value = UINT32_MAX;

/// The values of the positions whose numbers all lie in first..last, row by row for a game of
/// several numbers. It costs what `solve` does for the last one, and 4 bytes a value. Throws
/// OutOfReach at a value that is not below `no_value`.
std::vector<std::uint32_t> table(GameView game, const Natural& first, const Natural& last,
                                 const TableOptions& options = {});

struct PeriodOptions {
  /// The last heap to look at: by default 2e6, or less in a search that is slow.
  std::optional<std::uint64_t> last{};
  Convention convention = Convention::normal;
  Limits limits{};
};

/// Looks for the period of a game of one heap, and stops once one is proved. It costs the table up
/// to there, and a pass over it.
PeriodAnswer period(GameView game, const PeriodOptions& options = {});

struct CountOptions {
  Natural heaps = 1;                 ///< How many positions make a sum. Only 1 in misère play.
  bool unordered = false;            ///< Whether sums that differ only in order count once.
  std::optional<Natural> modulus{};  ///< Prime or not.
  Convention convention = Convention::normal;
  bool trust_guess = false;
  Limits limits{};
};

/// Counts the sums of positions whose numbers all lie in first..last. It costs the table of the
/// range or of a proved period, and a transform over the values. docs/count.md has the limits.
Counts count(GameView game, const Natural& first, const Natural& last,
             const CountOptions& options = {});

struct GuessOptions {
  /// The largest number to check: by default, what a few seconds of work reach.
  std::optional<std::uint64_t> last{};
  Convention convention = Convention::normal;
  Limits limits{};
};

/// Up to two formulas for the values of a game of one to three numbers, or else for its losing
/// positions; the shortest first. It costs the table, and some seconds of search. Often it finds
/// none.
std::vector<GuessedFormula> guess(GameView game, const GuessOptions& options = {});

}  // namespace grundy
