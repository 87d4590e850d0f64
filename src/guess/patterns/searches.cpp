#include "guess/patterns/searches.hpp"

#include <algorithm>

namespace grundy {
namespace {

// The values along one axis, the other numbers being `base`.
Samples samples_along(const Samples& samples, std::size_t axis, std::uint32_t base) {
  Samples line{About::value, 1, samples.side};
  Point point{base, base, base};
  for (point[axis] = 0; point[axis] < samples.side; ++point[axis])
    line.cells.push_back(samples[point]);
  return line;
}

void renumber_calls(Expression& expression, std::size_t definition) {
  if (expression.op == Op::call) expression.number = definition;
  for (Expression& operand : expression.operands) renumber_calls(operand, definition);
}

// Numbers that are played apart under the same rule: g(a, b) = f(a) ~ f(b).
std::vector<Formula> find_sums(const Samples& samples, Budget& budget) {
  if (samples.arity == 1 || samples.about != About::value) return {};
  const std::uint32_t base = samples[{0, 0, 0}] == 0 ? 0 : 1;
  const Samples line = samples_along(samples, 0, base);
  for (std::size_t index = 0; index < samples.cells.size(); ++index) {
    const Point point = samples.point(index);
    std::uint32_t total = 0;
    for (std::size_t i = 0; i < samples.arity; ++i) total ^= line.cells[point[i]];
    if (samples.least_number(point) >= base && total != samples.cells[index]) return {};
  }
  std::vector<Formula> found;
  for (Candidate& of_one : find_formulas(line, Effort::modest, budget)) {
    if (of_one.formula.definitions.size() > 1) continue;
    Definition& cases = of_one.formula.definitions[0];
    for (Case& next : cases) renumber_calls(next.then, 1);
    std::vector<Expression> terms = variables(samples.arity);
    for (Expression& term : terms) term = Expression::call(1, term);
    Formula formula = samples.formula(always(folded(Op::bit_xor, terms)));
    formula.definitions.push_back(std::move(cases));
    Fit fit = fit_with_exceptions(std::move(formula), samples, 0, budget);
    if (fit.formula) found.push_back(std::move(*fit.formula));
  }
  return found;
}

}  // namespace

std::vector<Candidate> find_formulas(const Samples& samples, Effort effort, Budget& budget) {
  std::vector<Candidate> found;
  const auto keep = [&](PatternKind kind, std::vector<Formula> formulas) {
    for (Formula& formula : formulas) found.push_back({std::move(formula), kind});
  };
  if (effort == Effort::modest) {
    keep(PatternKind::period, find_periods(samples, budget));
    keep(PatternKind::recurrence, find_recurrences(samples, budget));
    keep(PatternKind::automaton, find_automata(samples, budget));
    keep(PatternKind::line, find_lines(samples, budget));
    keep(PatternKind::sum, find_sums(samples, budget));
  }
  keep(PatternKind::expression, find_expressions(samples, effort, budget));
  std::ranges::stable_sort(found, {}, [](const Candidate& c) { return c.formula.length(); });
  if (found.empty() || samples.arity == 1 || found[0].formula.least == 0) return found;
  if (std::optional<Formula> whole = with_margin_filled(found[0].formula, samples, budget))
    found.insert(found.begin(), {std::move(*whole), found[0].kind});
  return found;
}

}  // namespace grundy
