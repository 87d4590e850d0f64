#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/solver.hpp"
#include "guess/far_check.hpp"
#include "guess/patterns/samples.hpp"

namespace grundy {

struct Guess {
  Formula formula;
  /// The theorem, if one proves the formula.
  std::optional<std::string> proof;
  /// The formula was fitted to the positions with numbers up to the first, and is right on all with
  /// numbers up to the second.
  std::uint64_t fitted_to = 0;
  std::uint64_t checked_to = 0;
  FarCheck far_check;
};

/// A formula that fitted, and then broke.
struct FalsePattern {
  Formula formula;
  Position fails_at;
};

/// The game's period as a formula, if a theorem proves it with no more values than are at hand, and
/// it is short enough to write down.
std::optional<Guess> proved_period_formula(Solver& solver, const Game& game);

/// The longest prefix that leaves ten times as many positions unseen; 0 if that is too short to
/// fit.
std::uint32_t fitted_side(const Samples& samples);

/// The first cell at which the formula is wrong.
std::optional<std::size_t> first_disagreement(const Formula& formula, const Samples& samples,
                                              Budget& budget);

/// Samples one game, and looks for formulas in the samples.
class Guesser {
 public:
  /// Samples up to `last`, or else as far as counted work allows. Throws BadInput for a game whose
  /// positions are not one, two or three numbers.
  Guesser(Solver& solver, const Game& game, std::optional<std::uint64_t> last = std::nullopt);

  /// The shortest formula that passes every check; and, up to `most`, others that say it better.
  std::vector<Guess> find(About about, std::size_t most);
  /// For the values, or else for the losses.
  std::vector<Guess> find_best(std::size_t most);

  /// A period of the values that passes every check, even if another formula is shorter.
  std::optional<Repetition> find_period();

  const Samples& values() const { return values_; }
  /// The samples with numbers below this come from the game's own rules.
  std::uint32_t exact_side() const { return exact_side_; }
  /// The take-and-break code that gave the others, or "".
  const std::string& hidden_code() const { return hidden_code_; }
  const std::optional<FalsePattern>& false_pattern() const { return false_pattern_; }

 private:
  void extend_by_hidden_code();
  Samples losses();
  std::optional<Guess> checked(Formula formula, const Samples& samples);
  std::vector<Guess> search(const Samples& samples, Effort effort, std::size_t most);

  Solver& solver_;
  const Game& game_;
  std::optional<std::uint64_t> last_;
  MemoryClaim claim_;
  Samples values_;
  std::uint32_t exact_side_;
  std::string hidden_code_;
  std::optional<FalsePattern> false_pattern_;
};

}  // namespace grundy
