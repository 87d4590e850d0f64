// A sequence is automatic when its value is the output of a finite automaton that has read the
// digits of n. Two runs of leading digits share a state when no further digits tell them apart.

#include <algorithm>

#include "guess/patterns/searches.hpp"

namespace grundy {
namespace {

// `earlier` is the smaller. Empty if the samples are too few to say.
std::optional<bool> share_a_state(const Samples& samples, std::uint64_t base, std::uint64_t earlier,
                                  std::uint64_t later) {
  constexpr std::uint64_t least_evidence = 15;
  std::uint64_t compared = 0;
  for (std::uint64_t scale = 1; (later + 1) * scale <= samples.side; scale *= base) {
    const std::span cells(samples.cells);
    if (!std::ranges::equal(cells.subspan(earlier * scale, scale),
                            cells.subspan(later * scale, scale)))
      return false;
    compared += scale;
  }
  return compared >= least_evidence ? std::optional(true) : std::nullopt;
}

std::optional<Formula> automaton_in_base(const Samples& samples, std::uint32_t base) {
  constexpr std::size_t most_transitions = 128;
  std::vector<std::uint64_t> least_prefix{0};  // Of each state.
  std::vector<std::uint32_t> next_state{0};    // A leading 0 changes nothing.
  while (next_state.size() < base * least_prefix.size()) {
    const std::uint64_t prefix =
        least_prefix[next_state.size() / base] * base + next_state.size() % base;
    std::uint32_t state = 0;
    for (; state < least_prefix.size(); ++state) {
      const std::optional<bool> shared = share_a_state(samples, base, least_prefix[state], prefix);
      if (!shared || next_state.size() == most_transitions) return std::nullopt;
      if (*shared) break;
    }
    if (state == least_prefix.size()) least_prefix.push_back(prefix);
    next_state.push_back(state);
  }
  std::vector<std::uint32_t> outputs;
  for (const std::uint64_t prefix : least_prefix) {
    if (!Samples::is_number(samples.cells[prefix])) return std::nullopt;
    outputs.push_back(samples.cells[prefix]);
  }
  const Expression n = Expression::variable(0);
  Formula formula = samples.formula(always(samples.table(outputs, Expression::call(1, n))));
  formula.definitions.push_back(
      {{equals(n, 0), 0},
       {Expression::truth(true),
        Expression::lookup(next_state, base * Expression::call(1, n / base) + n % base)}});
  return formula;
}

}  // namespace

std::vector<Formula> find_automata(const Samples& samples, Budget& budget) {
  constexpr std::uint32_t largest_base = 10;
  std::vector<Formula> found;
  if (samples.arity != 1 || samples.ends_quietly()) return found;
  for (std::uint32_t base = 2; base <= largest_base; ++base) {
    std::optional<Formula> formula = automaton_in_base(samples, base);
    if (formula) formula = fit_with_exceptions(std::move(*formula), samples, 0, budget).formula;
    if (formula) found.push_back(std::move(*formula));
  }
  return found;
}

}  // namespace grundy
