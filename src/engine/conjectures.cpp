// Where the Solver falls back on what is not proved. Nothing else in it knows of conjectures, so
// its tables and searches stay exact.

#include "engine/conjectures.hpp"

#include <algorithm>

#include "grundy/error.hpp"

namespace grundy {

bool Verdict::is_conjectured() const {
  return std::ranges::count(components, Basis::conjecture, &Assessment::basis) > 0;
}

Assessment Solver::assess_or_conjecture(const Game& game, const Position& position) {
  Assessment known;
  const auto assess_exactly = [&] {
    try {
      known = is_misere() ? Assessment::of(misere_play().value({{&game, position}}))
                          : assess(game, position);
    } catch (const OutOfReach&) {
      return;  // That is what a conjecture is for.
    }
  };
  if (conjectures_ == nullptr) return assess(game, position);
  budget_.within_steps(steps_before_conjecture_, assess_exactly);
  if (known.basis) return known;
  steps_before_conjecture_ = std::max<std::uint64_t>(steps_before_conjecture_ / 2, 200);
  return conjectures_->assess(game, position);
}

// Misère values do not add up, so only a position that stands alone can be conjectured.
std::optional<Verdict> Solver::conjectured_misere_verdict(const Sum& sum) {
  if (conjectures_ == nullptr || !is_lone(sum) || NimHeaps::of(sum)) return std::nullopt;
  const Assessment known = assess_or_conjecture(*sum[0].game, sum[0].position);
  if (known.basis != Basis::conjecture) return std::nullopt;
  return Verdict{.winner = known.value == Natural(0) ? Winner::second : Winner::first,
                 .components = {{.basis = Basis::conjecture}},
                 .decisive = 0};
}

}  // namespace grundy
