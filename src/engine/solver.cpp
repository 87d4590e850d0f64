#include "engine/solver.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "games/sequence_evaluator.hpp"
#include "grundy/error.hpp"

namespace grundy {
namespace {

Winner winner_by_value(const Natural& value) { return value != 0 ? Winner::first : Winner::second; }

std::optional<ExactValue> modest_value(Evaluator* evaluator, const Position& position) try {
  return evaluator != nullptr ? evaluator->value(position, Effort::modest) : std::nullopt;
} catch (const OutOfReach&) {
  return std::nullopt;  // The answer may do without it. If not, full effort says what is lacking.
}

// One of each kind of position without a value that the sum holds an odd number of times: equal
// positions cancel, whatever their value. The largest come first, so that a refusal comes early
// and a table is built once.
std::vector<std::size_t> uncancelled_unknowns(const Sum& sum,
                                              const std::vector<Assessment>& known) {
  std::map<std::pair<std::string, Position>, std::size_t, std::greater<>> odd;
  for (std::size_t i = 0; i < sum.size(); ++i) {
    if (known[i].value || !sum[i].copies.is_odd()) continue;
    const Game& game = *sum[i].game;
    const auto [place, is_new] =
        odd.try_emplace({game.identity(), game.canonical(sum[i].position)}, i);
    if (!is_new) odd.erase(place);
  }
  std::vector<std::size_t> indexes;
  indexes.reserve(odd.size());
  for (const auto& [kind, index] : odd) indexes.push_back(index);
  return indexes;
}

}  // namespace

Evaluator* Solver::evaluator(const Game& game) {
  if (const auto known = evaluator_of_.find(&game); known != evaluator_of_.end())
    return known->second;
  std::unique_ptr<Evaluator>& shared = evaluators_[game.identity()];
  if (!shared) shared = game.evaluator(budget_);
  return evaluator_of_[&game] = shared.get();
}

Sequence* Solver::sequence(const Game& game) {
  auto* const by_sequence = dynamic_cast<SequenceEvaluator*>(evaluator(game));
  return by_sequence != nullptr ? &by_sequence->sequence() : nullptr;
}

Assessment Solver::assess(const Game& game, const Position& position) {
  budget_.tick();
  if (std::optional<Natural> value = game.value(position))
    return {std::move(value), Basis::theorem};
  const std::optional<Winner> winner = game.winner(position);
  if (winner == Winner::second) return {0, Basis::theorem};
  if (std::optional<ExactValue> exact = modest_value(evaluator(game), position)) {
    return {std::move(exact->value), exact->basis};
  }
  return winner ? Assessment{.basis = Basis::theorem} : Assessment{};
}

ExactValue Solver::value(const Game& game, const Position& position) {
  budget_.tick();
  if (std::optional<Natural> value = game.value(position))
    return {std::move(*value), Basis::theorem};
  try {
    if (Evaluator* const method = evaluator(game)) return *method->value(position, Effort::full);
    throw OutOfReach(
        "no way to compute it is known; a position of this game is decided alone, or beside others "
        "that total 0");
  } catch (const OutOfReach& refusal) {
    throw OutOfReach(fmt::format("the answer needs the value of {}, but {}",
                                 in_quotes(game.name() + ' ' + game.write(position)),
                                 refusal.what()));
  }
}

std::optional<Natural> Solver::value_if_modest(const Sum& sum) {
  Natural total = 0;
  for (const auto& [game, position, copies] : sum) {
    if (!copies.is_odd()) continue;
    const std::optional<Natural> part = assess(*game, position).value;
    if (!part) return std::nullopt;
    total ^= *part;
  }
  return total;
}

Verdict Solver::verdict(const Sum& sum) {
  Verdict verdict;
  verdict.components.reserve(sum.size());
  Natural total = 0;
  for (const auto& [game, position, copies] : sum) {
    const Assessment& known = verdict.components.emplace_back(assess(*game, position));
    if (known.value && copies.is_odd()) total ^= *known.value;
  }
  settle_unknowns(sum, verdict, total);
  verdict.winner = verdict.decisive ? Winner::first : winner_by_value(total);
  if (!verdict.decisive) verdict.value = std::move(total);
  return verdict;
}

void Solver::settle_unknowns(const Sum& sum, Verdict& verdict, Natural& total) {
  std::vector<std::size_t> open = uncancelled_unknowns(sum, verdict.components);
  if (open.empty()) return;
  // The largest of those known to be non-zero goes last, since it may not need a value at all.
  const auto is_nonzero = [&](std::size_t i) { return verdict.components[i].is_only_nonzero(); };
  const auto spared = std::ranges::find_if(open, is_nonzero);
  if (spared != open.end()) std::rotate(spared, spared + 1, open.end());
  for (const std::size_t i : open) {
    if (i == open.back() && is_nonzero(i) && total == 0) {
      verdict.decisive = i;
      break;
    }
    ExactValue exact = value(*sum[i].game, sum[i].position);
    total ^= exact.value;
    verdict.components[i] = {std::move(exact.value), exact.basis};
  }
  // The tables have grown, and may now hold the positions that cancelled.
  for (std::size_t i = 0; i < sum.size(); ++i) {
    if (verdict.components[i].value || i == verdict.decisive) continue;
    verdict.components[i] = assess(*sum[i].game, sum[i].position);
  }
}

Winner Solver::winner(const Sum& sum) {
  budget_.tick();
  if (sum.size() == 1 && sum[0].copies == 1) {
    if (const std::optional<Winner> known = sum[0].game->winner(sum[0].position)) return *known;
  }
  const std::optional<Natural> total = value_if_modest(sum);
  return total ? winner_by_value(*total) : verdict(sum).winner;
}

void Solver::moves_to(const Component& from, const Natural& target, MoveTally& tally) {
  budget_.tick();
  const Game& game = *from.game;
  Evaluator* const method = evaluator(game);
  if (method != nullptr && method->moves_to(from, target, tally)) return;
  if (!game.moves_to(from.position, target, tally)) list_moves_to(from, target, tally);
}

void Solver::list_moves_to(const Component& from, const Natural& target, MoveTally& tally) {
  const bool complete = from.game->moves(from.position, [&](const Move& move) {
    const std::optional<Natural> left = value_if_modest(move.leaves);
    if (left == target) tally.add([&] { return move; });
    return left.has_value();
  });
  if (!complete) tally.give_up_count();
}

}  // namespace grundy
