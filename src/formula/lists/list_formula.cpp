#include "formula/lists/list_formula.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "formula/spelling.hpp"

namespace grundy::lists {
namespace {

using TermKind = ListTerm::Kind;

Position list_of(const ListTerm& term, const Position& h, Budget& budget) {
  if (term.kind == TermKind::h) return h;
  Position list = list_of(term.operands[0], h, budget);
  if (term.kind == TermKind::call) return term.function->to_list(std::move(list));
  return mapped(*term.each, std::move(list), budget);
}

Natural number_of(const ListTerm& term, const Position& h, Budget& budget) {
  if (term.kind == TermKind::constant) return term.number;
  if (term.kind == TermKind::count_if) return std::ranges::count(list_of(term, h, budget), 1);
  const auto apply = [&](const Position& list) {
    return term.operands.size() == 1
               ? term.function->to_number(list)
               : term.function->with_number(list, number_of(term.operands[1], h, budget));
  };
  return term.operands[0].kind == TermKind::h ? apply(h)
                                              : apply(list_of(term.operands[0], h, budget));
}

bool is_first_of_h(const ListTerm& term) { return term == ListTerm::call("first", {ListTerm()}); }

std::string term_in_lua(const ListTerm& term) {
  if (term.kind == TermKind::h) return "h";
  if (term.kind == TermKind::constant) return std::to_string(term.number);
  const std::string list = term_in_lua(term.operands[0]);
  if (term.kind != TermKind::call) {
    return fmt::format("{}({}, function(x) return {} end)",
                       term.kind == TermKind::map ? "map" : "count", list, lua_text(*term.each));
  }
  if (term.function->name == "length") return '#' + list;
  if (is_first_of_h(term)) return "h[1]";
  if (term.operands.size() == 1) return fmt::format("{}({})", term.function->name, list);
  return fmt::format("{}({}, {})", term.function->name, list, term_in_lua(term.operands[1]));
}

Formula named_in_lua(Formula formula, const Features& features) {
  for (const ListTerm& term : features.terms) formula.names.push_back(term_in_lua(term));
  return formula;
}

std::string cases_in_lines(const Formula& formula) {
  constexpr std::size_t longest_on_one_line = 80;
  const std::string lead = fmt::format("  {}(h) = ", formula_name(formula.about));
  const Definition& cases = formula.definitions[0];
  const bool only_joins_tests = std::all_of(
      cases.begin(), cases.end() - 1, [](const Case& next) { return next.then.op == Op::truth; });
  const std::string whole = lua_text(formula);
  if (cases.size() == 1 || (only_joins_tests && whole.size() <= longest_on_one_line))
    return lead + whole + '\n';
  return prose_cases(cases, Spelling(formula, Dialect::lua), lead);
}

// Empty where the name says it.
std::string meaning_of(const ListTerm& term) {
  if (term.kind == TermKind::map) return "map(t, f) is the list of f(x) for each x in t";
  if (term.kind == TermKind::count_if)
    return "count(t, test) is how many numbers of t pass the test";
  if (term.kind != TermKind::call || term.function->meaning.empty() || is_first_of_h(term))
    return "";
  const auto& [name, meaning] = std::pair(term.function->name, term.function->meaning);
  if ((name == "min" || name == "max") && term.operands[0].kind == TermKind::h) return "";
  if (name == "length") return fmt::format("#t is {}", meaning);
  return fmt::format("{}({}) is {}", name, term.operands.size() == 1 ? "t" : "t, k", meaning);
}

}  // namespace

void ListTerm::for_each(const std::function<void(const ListTerm&)>& visit) const {
  for (const ListTerm& operand : operands) operand.for_each(visit);
  visit(*this);
}

std::shared_ptr<const Formula> item_formula(Definition cases) {
  return std::make_shared<const Formula>(
      Formula{.definitions = {std::move(cases)}, .names = {"x"}});
}

Position mapped(const Formula& each, Position list, Budget& budget) {
  for (Natural& x : list) x = evaluate(each, {&x, 1}, budget).value_or(0);
  return list;
}

Expression Features::variable_for(const ListTerm& term) {
  if (term.kind == TermKind::constant) return term.number;
  const std::size_t index = std::ranges::find(terms, term) - terms.begin();
  if (index == terms.size()) terms.push_back(term);
  return Expression::variable(index);
}

std::vector<Natural> Features::of(const Position& h, Budget& budget) const {
  std::vector<Natural> numbers;
  numbers.reserve(terms.size());
  for (const ListTerm& term : terms) numbers.push_back(number_of(term, h, budget));
  return numbers;
}

bool ListFormula::covers(const Position& h, Budget& budget) const {
  return evaluate(given, features.of(h, budget), budget) == Natural(1);
}

std::optional<Natural> ListFormula::operator()(const Position& h, Budget& budget) const {
  const std::vector<Natural> numbers = features.of(h, budget);
  if (evaluate(given, numbers, budget) != Natural(1)) return std::nullopt;
  return evaluate(formula, numbers, budget);
}

std::string lua_text(const ListFormula& formula) {
  std::string text = lua_text(named_in_lua(formula.formula, formula.features));
  if (formula.condition().op == Op::truth) return text;
  return fmt::format("given({}) and ({})", lua_text(named_in_lua(formula.given, formula.features)),
                     text);
}

std::string prose_text(const ListFormula& formula) {
  std::string text = cases_in_lines(named_in_lua(formula.formula, formula.features));
  if (formula.condition().op != Op::truth)
    text += fmt::format("  only for lists with {}\n",
                        lua_text(named_in_lua(formula.given, formula.features)));
  const auto explain = [&](const std::string& meaning) {
    const std::string line = "  " + meaning + '\n';
    if (!meaning.empty() && text.find(line) == std::string::npos) text += line;
  };
  const auto explain_node = [&](const Expression& node) {
    if (node.op == Op::bit_xor) explain("x ~ y is the XOR of x and y");
    const NamedFunction* const function = named_function(node.op);
    if (function == nullptr || function->meaning.empty()) return;
    explain(fmt::format("{}({}) is {}", function->name, function->operands == 1 ? "x" : "x, y",
                        function->meaning));
  };
  formula.formula.for_each_node(explain_node);
  for (const ListTerm& feature : formula.features.terms) {
    feature.for_each([&](const ListTerm& term) {
      explain(meaning_of(term));
      if (term.each) term.each->for_each_node(explain_node);
    });
  }
  return text;
}

}  // namespace grundy::lists
