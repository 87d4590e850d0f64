#include "questions/solve.hpp"

#include <algorithm>

#include "core/arithmetic.hpp"
#include "core/text.hpp"

namespace grundy {
namespace {

bool has_a_move(const Component& component) {
  const Game& game = *component.game;
  return !game.lists_moves(component.position) ||
         !game.moves(component.position, [](const Move&) { return false; });
}

// A move wins when it brings the XOR to 0, whether it lowers its component's value or raises it.
std::optional<Natural> winning_target(const Verdict& verdict, std::size_t index) {
  if (index == verdict.decisive) return 0;
  const std::optional<Natural>& value = verdict.components[index].value;
  if (!value || !verdict.value) return std::nullopt;
  return *value ^ *verdict.value;
}

}  // namespace

WinningMoves find_winning_moves(Solver& solver, const Sum& sum, const Verdict& verdict,
                                std::uint64_t wanted) {
  WinningMoves found{.count = 0};
  if (verdict.winner == Winner::second) return found;
  Natural first_copy = 0;
  for (std::size_t i = 0; i < sum.size(); first_copy += sum[i++].copies) {
    if (i % 1024 == 1023) solver.budget().report({"components searched for moves", i, sum.size()});
    MoveTally tally(wanted - found.listed.size());
    if (const std::optional<Natural> target = winning_target(verdict, i)) {
      solver.moves_to(sum[i], *target, tally);
    } else if (has_a_move(sum[i])) {
      tally.give_up_count();
    }
    for (Natural copy = 0;
         copy < sum[i].copies && !tally.listed().empty() && found.listed.size() < wanted; ++copy) {
      for (const Move& move : tally.listed()) {
        if (found.listed.size() < wanted) found.listed.push_back({i, first_copy + copy, move});
      }
    }
    if (!tally.total()) found.count.reset();
    if (found.count) *found.count += *tally.total() * sum[i].copies;
  }
  return found;
}

DescribedMove describe_move(const Sum& sum, const SumMove& move) {
  const Game& game = *sum[move.index].game;
  const Position& position = sum[move.index].position;
  const std::string subject = fmt::format("{} {}", game.noun(), move.component + 1);
  DescribedMove described{.component = move.component,
                          .text = game.describe(position, move.move, subject)};
  if (game.lists_moves(position)) described.replacement = write_sum(move.move.leaves);
  return described;
}

Solution solve(Solver& solver, const Sum& sum, std::uint64_t moves) {
  const Verdict verdict = solver.verdict(sum);
  Solution solution{.winner = verdict.winner, .value = verdict.value};
  solution.components.reserve(sum.size());
  for (std::size_t i = 0; i < sum.size(); ++i) {
    const auto& [game, position, copies] = sum[i];
    const auto& [value, basis] = verdict.components[i];
    solution.components.push_back({game->name(), game->write(position), copies, value, basis});
  }
  if (moves == 0) return solution;

  // A short list first: its count shows whether a long one can fit.
  constexpr std::uint64_t short_list = 1000;
  WinningMoves found = find_winning_moves(solver, sum, verdict, std::min(moves, short_list));
  MemoryClaim claim(solver.budget(), "the list of winning moves");
  if (moves > short_list && found.listed.size() == short_list) {
    constexpr std::uint64_t bytes_per_move = 600;
    const std::uint64_t most_without_count = solver.budget().memory_left() / bytes_per_move;
    moves = std::min(moves, found.count ? saturated(*found.count) : most_without_count);
    claim.resize(moves, bytes_per_move);
    found = find_winning_moves(solver, sum, verdict, moves);
  }
  solution.winning_move_count = found.count;
  for (const SumMove& move : found.listed) {
    solver.budget().tick();
    solution.winning_moves.push_back(describe_move(sum, move));
  }
  return solution;
}

}  // namespace grundy
