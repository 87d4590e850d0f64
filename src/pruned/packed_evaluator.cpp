#include "pruned/packed_evaluator.hpp"

#include <algorithm>
#include <climits>

namespace grundy::pruned {

std::optional<ExactValue> PackedEvaluator::value(const Position& position, Effort effort) {
  const PackedSum sum = pack(position);
  std::optional<Natural> found = total(sum, effort == Effort::full ? UINT_MAX : 0);
  if (!found) return std::nullopt;
  return ExactValue{std::move(*found), sum.basis};
}

// Whoever has waited for a part's value will wait for its moves. A theorem's value costs nothing,
// and buys only modest effort.
bool PackedEvaluator::moves_to(const Component& from, const Natural& target, MoveTally& tally) {
  unsigned affordable_size = 0;
  try {
    const PackedSum sum = pack(from.position);
    if (!total(sum, 0)) return false;
    for (const PackedPart& part : sum.parts) affordable_size = std::max(affordable_size, part.size);
  } catch (const OutOfReach&) {
    return false;
  }
  constexpr unsigned most_moves = 10'000;
  unsigned tried = 0;
  bool found_any = false;
  const bool is_complete = from.game->moves(from.position, [&](const Move& move) {
    budget_.check();
    const std::optional<bool> reaches = has_value(move.leaves[0].position, target, affordable_size);
    if (reaches == true) {
      tally.add([&] { return move; });
      found_any = true;
    }
    return reaches.has_value() && ++tried < most_moves;
  });
  if (!is_complete && found_any) tally.give_up_count();
  return is_complete || found_any;
}

std::optional<Winner> PackedEvaluator::misere_winner(const Position& position) {
  const std::optional<PackedPart> whole = pack_for_misere(position);
  if (!whole) {
    pack(position);  // Parts too large for this search are hopeless for that of any sum.
    return std::nullopt;
  }
  const Facts facts = *ask(*whole, 0, UINT_MAX);
  return facts.is_exact() && facts.value() == 0 ? Winner::second : Winner::first;
}

std::optional<Facts> PackedEvaluator::ask(const PackedPart& part, std::uint64_t asked,
                                          unsigned affordable_size) {
  constexpr std::uint64_t modest_positions = 50'000;
  auto& [thorough, modest, values] =
      searches_.try_emplace(part.rules, *part.rules, budget_).first->second;
  if (const auto known = values.find(part.position); known != values.end()) {
    return Facts::exactly(known->second);
  }
  const Question question{part.position, asked};
  const std::optional<Facts> facts = part.is_quick || part.size <= affordable_size
                                         ? thorough.answer(question)
                                         : modest.answer_within(question, modest_positions);
  if (facts && asked == Question::any_value) values[part.position] = facts->value();
  return facts;
}

std::optional<Natural> PackedEvaluator::total(const PackedSum& sum, unsigned affordable_size) {
  Natural value = sum.heap;
  for (const PackedPart& part : sum.parts) {
    const std::optional<Facts> facts = ask(part, Question::any_value, affordable_size);
    if (!facts) return std::nullopt;
    value ^= facts->value();
  }
  return value;
}

std::optional<bool> PackedEvaluator::has_value(const Position& position, const Natural& target,
                                               unsigned affordable_size) try {
  PackedSum others = pack(position);
  if (others.parts.empty()) return others.heap == target;
  const auto largest = std::ranges::max_element(others.parts, {}, &PackedPart::size);
  const PackedPart hardest = *largest;
  others.parts.erase(largest);
  const std::optional<Natural> rest = total(others, affordable_size);
  if (!rest) return std::nullopt;
  const Natural needed = *rest ^ target;
  if (needed > hardest.size) return false;
  const std::optional<Facts> facts = ask(hardest, needed.word(), affordable_size);
  if (!facts) return std::nullopt;
  return facts->is_exact() && facts->value() == needed;
} catch (const OutOfReach&) {
  return std::nullopt;
}

}  // namespace grundy::pruned
