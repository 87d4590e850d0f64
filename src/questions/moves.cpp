#include "questions/moves.hpp"

#include "core/text.hpp"
#include "grundy/error.hpp"
#include "questions/solve.hpp"

namespace grundy {
namespace {

std::uint64_t count_listable_moves(const Sum& sum, Budget& budget) {
  constexpr std::uint64_t most = 1'000'000;
  Natural count = 0;
  for (const Component& component : sum) {
    if (!component.game->lists_moves(component.position)) {
      throw OutOfReach(
          fmt::format("the moves of {} cannot be listed; `grundy solve` gives a winning one",
                      component.game->name()));
    }
    component.game->moves(component.position, [&](const Move&) {
      budget.tick();
      count += component.copies;
      if (count <= most) return true;
      throw OutOfReach(fmt::format(
          "the sum has more moves than the limit of {}; `grundy solve` gives the winning ones",
          most));
    });
  }
  return count.word();
}

// Moves can be listed without values, so a value out of reach is left unknown.
void reach_for_values(Solver& solver, const Sum& sum) {
  try {
    solver.verdict(sum);
  } catch (const OutOfReach&) {
    return;
  }
}

}  // namespace

std::vector<ValuedMove> list_moves(Solver& solver, const Sum& sum) {
  const std::uint64_t count = count_listable_moves(sum, solver.budget());
  reach_for_values(solver, sum);
  MemoryClaim claim(solver.budget(), "the list of moves");
  claim.resize(count, 2 * sizeof(ValuedMove));

  // The other components total this, XOR the one that moves, if all their values are known.
  Natural known_total = 0;
  Natural unknown_copies = 0;
  std::vector<std::optional<Natural>> values;
  for (const auto& [game, position, copies] : sum) {
    values.push_back(solver.assess(*game, position).value);
    if (!values.back()) unknown_copies += copies;
    if (values.back() && copies.is_odd()) known_total ^= *values.back();
  }

  std::vector<ValuedMove> moves;
  moves.reserve(count);
  Natural first_copy = 0;
  for (std::size_t i = 0; i < sum.size(); first_copy += sum[i++].copies) {
    const bool others_known = unknown_copies == (values[i] ? 0 : 1);
    const Natural others = known_total ^ values[i].value_or(0);
    const std::size_t before = moves.size();
    for (Natural copy = 0; copy < sum[i].copies && (copy == 0 || moves.size() > before); ++copy) {
      sum[i].game->moves(sum[i].position, [&](const Move& move) {
        ValuedMove valued{describe_move(sum, {i, first_copy + copy, move}),
                          solver.value_if_modest(move.leaves)};
        if (others_known && valued.replacement_value)
          valued.value = others ^ *valued.replacement_value;
        moves.push_back(std::move(valued));
        return true;
      });
    }
  }
  return moves;
}

}  // namespace grundy
