// The public functions: each reads its notation and asks one question of a fresh Solver.

#include "grundy/grundy.hpp"

#include "core/text.hpp"
#include "games/catalogue.hpp"
#include "games/rules_game.hpp"
#include "guess/formula/spelling.hpp"
#include "guess/trusted_guesses.hpp"
#include "questions/count/count.hpp"
#include "questions/guess.hpp"
#include "questions/period.hpp"
#include "questions/solve.hpp"
#include "questions/table.hpp"

namespace grundy {

// All that one call builds, in the order in which its parts need each other.
class Inquiry {
 public:
  explicit Inquiry(const Limits& limits, Convention convention = Convention::normal,
                   bool trust_guess = false)
      : budget_(limits), catalogue_(budget_), solver_(budget_, convention) {
    if (trust_guess) guesses_.emplace(solver_);
  }

  Catalogue& catalogue() { return catalogue_; }
  Solver& solver() { return solver_; }

  const Game& game(GameView view) {
    if (view.rules_ == nullptr) return catalogue_.game(view.notation_);
    own_game_ = make_rules_game(*view.rules_);
    return *own_game_;
  }

 private:
  Budget budget_;
  Catalogue catalogue_;
  std::unique_ptr<Game> own_game_;
  Solver solver_;
  std::optional<TrustedGuesses> guesses_;
};

namespace {

struct ValueCollector final : TableSink {
  void cell(const Position& /*position*/, const Natural& value) override {
    if (value >= no_value) {
      throw OutOfReach(fmt::format(
          "the value {} does not fit the 32 bits of a table; `solve` gives values of any size",
          abridged(value)));
    }
    values.push_back(static_cast<std::uint32_t>(value.word()));
  }
  void heaps(const Natural& /*first*/, std::span<const std::uint32_t> run) override {
    values.insert(values.end(), run.begin(), run.end());
  }
  void gap(const Position& /*position*/, const GeneralValue* /*value*/) override {
    values.push_back(no_value);
  }

  std::vector<std::uint32_t> values;
};

}  // namespace

Solution solve(std::string_view sum, const SolveOptions& options) {
  Inquiry inquiry(options.limits, options.convention, options.trust_guess);
  return solve(inquiry.solver(), inquiry.catalogue().sum(sum), options.moves);
}

Solution solve(GameView game, std::string_view positions, const SolveOptions& options) {
  Inquiry inquiry(options.limits, options.convention, options.trust_guess);
  const Sum sum = inquiry.catalogue().sum(inquiry.game(game), positions);
  return solve(inquiry.solver(), sum, options.moves);
}

std::vector<std::uint32_t> table(GameView game, const Natural& first, const Natural& last,
                                 const TableOptions& options) {
  Inquiry inquiry(options.limits, options.convention);
  const TableRange range(inquiry.game(game), first, last);
  const std::uint64_t cells = count_cells(range);
  MemoryClaim claim(inquiry.solver().budget(), "the list of values");
  claim.resize(cells, sizeof(std::uint32_t));
  ValueCollector collector;
  collector.values.reserve(cells);
  tabulate(inquiry.solver(), range, collector);
  return std::move(collector.values);
}

PeriodAnswer period(GameView game, const PeriodOptions& options) {
  Inquiry inquiry(options.limits);
  return find_period(inquiry.solver(), inquiry.game(game), options.last);
}

Counts count(GameView game, const Natural& first, const Natural& last,
             const CountOptions& options) {
  Inquiry inquiry(options.limits, options.convention, options.trust_guess);
  return count_sums(inquiry.solver(), {inquiry.game(game), first, last},
                    {options.heaps, options.unordered, options.modulus});
}

std::vector<GuessedFormula> guess(GameView game, const GuessOptions& options) {
  Inquiry inquiry(options.limits, options.convention);
  const GuessAnswer answer = guess_formulas(inquiry.solver(), inquiry.game(game), options.last);
  std::vector<GuessedFormula> formulas;
  formulas.reserve(answer.guesses.size());
  for (const Guess& found : answer.guesses) {
    formulas.push_back({.about = found.formula.about,
                        .formula = lua_text(found.formula),
                        .holds_from = found.formula.least,
                        .fitted_to = found.fitted_to,
                        .checked_to = found.checked_to,
                        .theorem = found.proof});
  }
  return formulas;
}

}  // namespace grundy
