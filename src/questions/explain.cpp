#include "questions/explain.hpp"

#include <set>

#include "grundy/error.hpp"
#include "questions/solve.hpp"

namespace grundy {
namespace {

constexpr std::size_t most_reasons = 8;
constexpr std::size_t most_options_shown = 10;
constexpr std::size_t most_options_valued = 5000;
constexpr std::size_t most_turns = 16;
constexpr std::size_t most_components_shown = 20;

std::string period_argument(Solver& solver, const Component& component) {
  const Evaluator* const evaluator = solver.evaluator(*component.game);
  return evaluator != nullptr ? evaluator->argument(component.position) : "";
}

Explanation::Reason reason_for(Solver& solver, const Component& component) {
  const Game& game = *component.game;
  Explanation::Reason reason{.position = write_sum({{&game, component.position}}),
                             .value = solver.assess(game, component.position).value,
                             .argument = game.argument(component.position)};
  if (reason.argument.empty()) reason.argument = period_argument(solver, component);
  if (!game.lists_moves(component.position)) return reason;
  std::set<Natural> values;
  std::size_t count = 0;
  const bool complete = game.moves(component.position, [&](const Move& move) {
    const std::optional<Natural> value = solver.value_if_modest(move.leaves);
    if (!value) return false;
    if (count < most_options_shown)
      reason.first_options.push_back({write_sum(move.leaves), *value});
    values.insert(*value);
    return ++count <= most_options_valued;
  });
  if (complete) {
    reason.option_count = count;
    reason.option_values.assign(values.begin(), values.end());
  }
  return reason;
}

// Every move loses, so the first will do: in heap games it is the smallest, and plays on longest.
std::optional<SumMove> first_move(const Sum& sum) {
  std::optional<SumMove> found;
  Natural first_copy = 0;
  for (std::size_t i = 0; i < sum.size() && !found; first_copy += sum[i++].copies) {
    if (!sum[i].game->lists_moves(sum[i].position)) return SumMove{i, first_copy, {}};
    sum[i].game->moves(sum[i].position, [&](const Move& move) {
      found = {i, first_copy, move};
      return false;
    });
  }
  return found;
}

std::optional<SumMove> best_move(Solver& solver, const Sum& sum, bool is_winning) try {
  if (!is_winning) return first_move(sum);
  const WinningMoves moves = find_winning_moves(solver, sum, solver.verdict(sum), 1);
  return moves.listed.empty() ? std::nullopt : std::optional(moves.listed.front());
} catch (const OutOfReach&) {
  return std::nullopt;  // The line stops where the values do.
}

void play_out(Solver& solver, Sum sum, Explanation& explanation) {
  const Winner winner = solver.winner(sum);
  // Each turn solves the sum again, so a long sum gets a short line.
  const std::size_t turns = sum.size() > 1000 ? 2 : most_turns;
  for (std::size_t turn = 0; turn < turns; ++turn) {
    const Winner player = turn % 2 == 0 ? Winner::first : Winner::second;
    const std::optional<SumMove> move = best_move(solver, sum, player == winner);
    if (!move) break;
    const DescribedMove described = describe_move(sum, *move);
    explanation.best_play.push_back({player, described.text});
    if (!described.replacement) return;
    sum = after_move(std::move(sum), move->index, move->move);
    if (sum.size() <= most_components_shown) explanation.best_play.back().leaves = write_sum(sum);
  }
  explanation.play_ends = !first_move(sum);
}

}  // namespace

Explanation explain(Solver& solver, const Sum& sum) {
  Explanation explanation;
  std::set<std::pair<const Game*, Position>> explained;
  for (const Component& component : sum) {
    if (explained.size() == most_reasons) break;
    if (!explained.emplace(component.game, component.position).second) continue;
    explanation.reasons.push_back(reason_for(solver, component));
  }
  play_out(solver, sum, explanation);
  return explanation;
}

}  // namespace grundy
