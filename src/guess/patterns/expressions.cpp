// Proposals are made on a few probes and tried on all samples. Where they fail, the next round has
// a probe.

#include <algorithm>
#include <map>
#include <random>

#include "guess/patterns/proposals.hpp"
#include "guess/patterns/searches.hpp"

namespace grundy {
namespace {

using CellIndexes = std::vector<std::size_t>;

// Rare values say the most, and next to them their neighbours do.
CellIndexes choose_probes(const Samples& samples, const CellIndexes& pool, CellIndexes chosen) {
  std::map<std::uint32_t, CellIndexes> places_of_value;
  for (std::size_t place = 0; place < pool.size(); ++place)
    places_of_value[samples.cells[pool[place]]].push_back(place);
  std::vector<const CellIndexes*> kinds;
  for (const auto& [value, places] : places_of_value) {
    if (2 * places.size() <= pool.size()) kinds.push_back(&places);
  }
  std::mt19937 random;
  const auto choose = [&](std::size_t place, bool may_repeat = false) {
    const std::size_t cell = pool[place % pool.size()];
    if (chosen.size() < probe_count && (may_repeat || std::ranges::count(chosen, cell) == 0))
      chosen.push_back(cell);
  };
  for (std::size_t turn = 0; turn < 16 * probe_count; ++turn) {
    if (!kinds.empty()) {
      const CellIndexes& places = *kinds[random() % kinds.size()];
      const std::size_t place = places[random() % places.size()];
      choose(place);
      if (turn % 2 == 0) choose(place + 1);
    }
    if (turn % 2 == 1) choose(random(), turn > 8 * probe_count);
  }
  // A large value is the quickest to rule an expression out.
  std::ranges::stable_sort(chosen, std::greater(), [&](auto cell) { return samples.cells[cell]; });
  return chosen;
}

Shortlist proposals_for(const Samples& samples, const CellIndexes& cells, std::size_t capacity,
                        Budget& budget) {
  Probes probes;
  Behaviour values;
  for (std::size_t i = 0; i < probe_count; ++i) {
    probes[i] = samples.point(cells[i]);
    values[i] = samples.cells[cells[i]];
  }
  const Bank bank(probes, samples.arity, capacity, budget);
  Shortlist list;
  if (samples.about == About::value) {
    propose_values(bank, values, list, budget);
  } else {
    propose_tests(bank, probes_where([&](auto i) { return values[i] != 0; }), list, budget);
  }
  return list;
}

template <class TryCases>
std::vector<Formula> search_in_rounds(const Samples& samples, const CellIndexes& pool,
                                      Effort effort, Budget& budget, TryCases try_cases) {
  constexpr std::size_t most_found = 12;
  constexpr std::size_t lessons_in_a_round = 8;
  const std::size_t capacity = effort == Effort::modest ? 8000 : 100'000;
  std::vector<Formula> found;
  CellIndexes lessons;
  for (int rounds = effort == Effort::modest ? 4 : 2; rounds > 0 && !pool.empty(); --rounds) {
    const Shortlist list =
        proposals_for(samples, choose_probes(samples, pool, lessons), capacity, budget);
    const std::size_t lessons_before = lessons.size();
    for (const Proposal& proposal : list.kept()) {
      Fit fit = try_cases(proposal.cases);
      if (fit.formula) {
        found.push_back(std::move(*fit.formula));
        if (found.size() == most_found) break;
      } else if (lessons.size() < lessons_before + lessons_in_a_round &&
                 Samples::is_number(samples.cells[fit.wrong_at]) &&
                 std::ranges::count(lessons, fit.wrong_at) == 0) {
        lessons.push_back(fit.wrong_at);
      }
    }
    if (!found.empty() || lessons.size() == lessons_before) break;
  }
  std::ranges::stable_sort(found, {}, &Formula::length);
  return found;
}

template <class Test>
CellIndexes cells_where(const Samples& samples, Test test) {
  CellIndexes cells;
  for (std::size_t index = 0; index < samples.cells.size(); ++index) {
    if (Samples::is_number(samples.cells[index]) &&
        test(samples.least_number(samples.point(index))))
      cells.push_back(index);
  }
  return cells;
}

}  // namespace

std::vector<Formula> find_expressions(const Samples& samples, Effort effort, Budget& budget) {
  constexpr std::uint32_t squares_fit_below = 20'000;
  const std::uint32_t start = std::min(samples.side / 6 + 1, 64U);
  const std::uint32_t first_probe = samples.arity == 1 ? std::min(start, 12U) : 2;
  const CellIndexes pool = cells_where(
      samples, [&](auto least) { return least >= first_probe && least < squares_fit_below; });
  return search_in_rounds(samples, pool, effort, budget, [&](const Definition& cases) {
    return fit_with_exceptions(samples.formula(cases), samples, start, budget);
  });
}

std::optional<Formula> with_margin_filled(const Formula& formula, const Samples& samples,
                                          Budget& budget) {
  const Expression least = folded(Op::min, variables(samples.arity));
  const Expression in_margin = is_below(least, formula.least);
  const CellIndexes margin = cells_where(samples, [&](auto n) { return n < formula.least; });
  std::vector<Formula> found = search_in_rounds(
      samples, margin, Effort::modest, budget, [&](const Definition& cases) -> Fit {
        Formula whole = formula;
        whole.least = 0;
        for (const auto& [when, then] : cases | std::views::reverse)
          whole.prepend({both(in_margin, when), then});
        for (std::size_t index = 0; index < samples.cells.size(); ++index) {
          if (!samples.agrees(whole, index, budget)) return {.wrong_at = index};
        }
        return {std::move(whole)};
      });
  if (found.empty()) return std::nullopt;
  return std::move(found[0]);
}

}  // namespace grundy
