// The period of a game's misère values, by the theorem that suits the game.

#include <algorithm>

#include "core/arithmetic.hpp"
#include "core/text.hpp"
#include "engine/misere_play.hpp"
#include "engine/solver.hpp"
#include "games/take_and_break.hpp"
#include "sequence/sequence.hpp"

namespace grundy {
namespace {

// `values` ends with one whole period.
Period least_period_of(std::span<const std::uint32_t> values, Period period) {
  const auto lap = values.last(period.length);
  for (std::uint64_t length = 1; length < period.length; ++length) {
    if (period.length % length == 0 &&
        std::ranges::equal(lap.subspan(length), lap.first(lap.size() - length)))
      period.length = length;
  }
  while (period.preperiod > 0 &&
         values[period.preperiod - 1] == values[period.preperiod - 1 + period.length]) {
    --period.preperiod;
  }
  return period;
}

// Through the first period. Empty if some heap loses beside none of the Nim heaps.
std::optional<std::vector<std::uint32_t>> values_by_classes(
    const misere::Quotient& monoid, const misere::SumQuotient::Heaps& heaps,
    std::span<const misere::Element> nim_heaps) {
  std::vector<std::uint32_t> values;
  while (values.size() < heaps.period->preperiod + heaps.period->length) {
    const auto beside = monoid.multiples(heaps[values.size()]);
    const auto found = std::ranges::find_if(
        nim_heaps, [&](misere::Element heap) { return monoid.is_losing(beside[heap]); });
    if (found == nim_heaps.end()) return std::nullopt;
    values.push_back(static_cast<std::uint32_t>(found - nim_heaps.begin()));
  }
  return values;
}

}  // namespace

std::optional<PeriodTheorem> MiserePlay::period(const Game& game, const Natural& last) {
  if (equals_nim(game)) return period_by_normal_play(game, last);
  if (misere::LoneHeaps* const alone = lone_heaps(game)) {
    alone->value(last);
    if (!alone->period()) return std::nullopt;
    return PeriodTheorem{alone->period()->repetition(),
                         "No move splits a heap, so each value follows from the few before it, "
                         "and a run of that many has come back."};
  }
  const std::optional<misere::HeapMoves> moves = misere::HeapMoves::of(game, solver_.budget());
  if (!moves || !moves->can_prove_period()) return std::nullopt;
  if (last > largest_searched_heap) return period_by_quotient(game, last);
  const std::uint64_t heaps = last.word();
  const std::uint64_t steps = std::min(16 * heaps * heaps, 5'000'000 + 2 * heaps);
  std::optional<PeriodTheorem> found;
  misere::finishes_modestly(solver_.budget(), steps,
                            [&] { found = period_by_quotient(game, last); });
  return found;
}

std::optional<PeriodTheorem> MiserePlay::period_by_normal_play(const Game& game,
                                                               const Natural& last) {
  std::optional<PeriodTheorem> theorem = game.as<HeapRule>().period();
  if (Sequence* const normal = theorem ? nullptr : solver_.sequence(game)) {
    if (normal->kernel().periodicity() == Periodicity::unprovable) return std::nullopt;
    last.bit_width() <= 32 ? normal->seek_period(last.word())
                           : void(normal->reach(last, Effort::full));
    if (normal->period()) theorem = {normal->period()->repetition(), normal->period()->theorem};
  }
  if (!theorem) return std::nullopt;
  auto& [period, preperiod, saltus] = theorem->repetition;
  if (saltus != 0) {
    // Values that climb are past 1 after two periods, and are then the normal ones.
    const auto value_of = [&](const Natural& heap) { return value({{&game, {heap}}}).value; };
    for (preperiod += 2 * period;
         preperiod > 0 && value_of(preperiod - 1) + saltus == value_of(preperiod - 1 + period);) {
      preperiod -= 1;
    }
  }
  return PeriodTheorem{theorem->repetition,
                       "By Ferguson's theorem the values are those of normal play, with 0 and 1 "
                       "swapped. What follows is of normal play. " +
                           theorem->statement};
}

// A class tells whether a heap loses beside a Nim heap only if the quotient holds that too.
std::optional<PeriodTheorem> MiserePlay::period_by_quotient(const Game& game, const Natural& last) {
  for (std::uint32_t top = 1;; ++top) {
    const Component largest = sums_.nim_heap(top);
    misere::SumQuotient& quotient = *sums_.quotient({{&game, {last}}, largest});
    const auto* const heaps = quotient.heaps_of(game);
    if (heaps == nullptr || !heaps->period) return std::nullopt;
    std::vector<misere::Element> nim_heaps;
    while (nim_heaps.size() <= top)
      nim_heaps.push_back(*quotient.class_of({sums_.nim_heap(nim_heaps.size())}));
    const auto values = values_by_classes(quotient.monoid(), *heaps, nim_heaps);
    if (!values) continue;
    return PeriodTheorem{
        least_period_of(*values, *heaps->period).repetition(),
        fmt::format("With the Nim heaps up to {}, the game has a quotient of order {}, in "
                    "which a heap's class gives its value. By {}.",
                    top, quotient.monoid().order(), heaps->period->theorem)};
  }
}

}  // namespace grundy
