#include "formula/spelling.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "core/arithmetic.hpp"
#include "core/text.hpp"
#include "formula/lua_value.hpp"

namespace grundy {
namespace {

enum class Binding { either, both, comparison, bits, sum, product, prefix, power, atom };

struct Operator {
  Op op;
  Binding binding;
  std::string_view lua;
  std::string_view cpp;
  std::string_view python;
};

constexpr auto operator_spellings = std::to_array<Operator>({
    {Op::either, Binding::either, "or", "||", "or"},
    {Op::both, Binding::both, "and", "&&", "and"},
    {Op::equal, Binding::comparison, "==", "==", "=="},
    {Op::unequal, Binding::comparison, "~=", "!=", "!="},
    {Op::less, Binding::comparison, "<", "<", "<"},
    {Op::at_most, Binding::comparison, "<=", "<=", "<="},
    {Op::greater, Binding::comparison, ">", ">", ">"},
    {Op::at_least, Binding::comparison, ">=", ">=", ">="},
    {Op::bit_xor, Binding::bits, "~", "^", "^"},
    {Op::bit_and, Binding::bits, "&", "&", "&"},
    {Op::bit_or, Binding::bits, "|", "|", "|"},
    {Op::add, Binding::sum, "+", "+", "+"},
    {Op::subtract, Binding::sum, "-", "-", "-"},
    {Op::multiply, Binding::product, "*", "*", "*"},
    {Op::divide, Binding::product, "//", "/", "//"},
    {Op::remainder, Binding::product, "%", "%", "%"},
    // Only typed formulas have these, and those are written only in Lua.
    {Op::shift_left, Binding::bits, "<<"},
    {Op::shift_right, Binding::bits, ">>"},
    {Op::ratio, Binding::product, "/"},
    {Op::power, Binding::power, "^"},
    {Op::minus, Binding::prefix, "-"},
    {Op::bit_not, Binding::prefix, "~"},
    {Op::length, Binding::prefix, "#"},
});

const Operator* operator_for(Op op) {
  const auto found = std::ranges::find(operator_spellings, op, &Operator::op);
  return found == operator_spellings.end() ? nullptr : &*found;
}

Binding binding_of(Op op) {
  if (op == Op::member || op == Op::negation) return Binding::comparison;
  return operator_for(op) != nullptr ? operator_for(op)->binding : Binding::atom;
}

// The languages rank the operators on bits differently, and few readers know any ranking, so those
// always get brackets, as `and` does within `or`.
bool needs_brackets(Op parent, Op child, bool on_the_left) {
  const Binding outer = binding_of(parent);
  const Binding inner = binding_of(child);
  if (inner == Binding::atom) return false;
  if (outer >= Binding::prefix) return true;
  const bool is_associative = outer <= Binding::both || parent == Op::bit_xor ||
                              parent == Op::bit_and || parent == Op::bit_or;
  if (parent == child && outer != Binding::comparison && (on_the_left || is_associative))
    return false;
  if (outer == Binding::bits || inner == Binding::bits || inner == Binding::both) return true;
  return inner < outer || (inner == outer && !on_the_left);
}

// With a point or an exponent, lest it be read as an integer.
std::string real_text(double number) {
  if (std::isinf(number)) return "math.huge";
  const std::string text = fmt::to_string(number);
  return text.find_first_of(".e") == std::string::npos ? text + ".0" : text;
}

constexpr std::size_t longest_set_in_place = 8;

std::string lua_cases(const Formula& formula, std::size_t index) {
  const Spelling spell = Spelling(formula, Dialect::lua).within(index);
  const Definition& cases = formula.definitions[index];
  if (formula.about == About::losing && index == 0) return spell(as_one_test(cases));
  std::string text;
  for (const auto& [when, then] : std::span(cases).first(cases.size() - 1))
    text += spell({Op::both, {when, then}}) + " or ";
  return text + spell(cases.back().then);
}

std::string prose_table(const Expression& node, std::string lead, std::size_t most_entries) {
  constexpr std::size_t width = 88;
  const auto shown = std::span(node.table).first(std::min(most_entries, node.table.size()));
  std::string items = list_text(shown);
  if (shown.size() < node.table.size())
    items += fmt::format(", and {} more that --json lists", node.table.size() - shown.size());
  items = node.op == Op::member ? "{" + items + "}" : "[" + items + "]";
  std::string text;
  for (const std::string& row : wrapped(items, width - lead.size())) {
    text += lead + row + '\n';
    lead.assign(lead.size(), ' ');
  }
  return text;
}

}  // namespace

Spelling::Spelling(const Formula& formula, Dialect dialect) : formula_(formula), dialect_(dialect) {
  if (dialect == Dialect::lua) return;
  formula.for_each_node([&](const Expression& node) {
    const bool is_short_set = node.op == Op::member && node.table.size() <= longest_set_in_place;
    if (node.table.empty() || (is_short_set && dialect != Dialect::cpp)) return;
    if (std::ranges::any_of(tables_, [&](const Table& t) { return *t.node == node; })) return;
    tables_.push_back({fmt::format("T{}", tables_.size() + 1), &node});
  });
  if (tables_.size() == 1) tables_[0].name = "T";
}

std::string Spelling::operator()(const Expression& expression) const {
  const auto& [op, number, operands, table] = expression;
  const bool is_cpp = dialect_ == Dialect::cpp;
  switch (op) {
    case Op::constant:
      return fmt::format("{}{}", number, is_cpp && number > INT32_MAX ? "ULL" : "");
    case Op::truth:
      if (dialect_ == Dialect::python) return number != 0 ? "True" : "False";
      return number != 0 ? "true" : "false";
    case Op::variable:
      return parameters(definition_)[number];
    case Op::call:
      return fmt::format("{}({})", name(number), list(operands));
    case Op::library:
      return fmt::format("{}({})", library_functions()[number].name, list(operands));
    case Op::real:
      return real_text(std::bit_cast<double>(number));
    case Op::nil:
      return "nil";
    case Op::table:
      return "{" + list(operands) + "}";
    case Op::field:
      return fmt::format("[{}] = {}", (*this)(operands[0]), (*this)(operands[1]));
    case Op::index:
      return fmt::format("({})[{}]", (*this)(operands[0]), (*this)(operands[1]));
    case Op::lookup:
    case Op::member:
      return tabled(expression);
    case Op::negation:
      return fmt::format(fmt::runtime(operands[0].op == Op::call ? "{}{}" : "{}({})"),
                         is_cpp ? "!" : "not ", (*this)(operands[0]));
    default:
      break;
  }
  if (operator_for(op) != nullptr) return by_sign(expression);
  if (op == Op::distance && !is_cpp) return "abs(" + by_sign({Op::subtract, operands}) + ")";
  if (takes_any_number(op) && operands[0].op == op && dialect_ == Dialect::prose)
    return fmt::format("{}({}, {})", named_function(op)->name, list(operands[0].operands),
                       (*this)(operands[1]));
  return fmt::format("{}({})", named_function(op)->name, list(operands));
}

std::string Spelling::list(const std::vector<Expression>& expressions) const {
  std::vector<std::string> texts;
  texts.reserve(expressions.size());
  for (const Expression& expression : expressions) texts.push_back((*this)(expression));
  return joined(texts, ", ");
}

std::string Spelling::operand(const Expression& parent, std::size_t index) const {
  const Expression& child = parent.operands[index];
  const std::string text = (*this)(child);
  return needs_brackets(parent.op, child.op, index == 0) ? "(" + text + ")" : text;
}

std::string Spelling::by_sign(const Expression& node) const {
  const Operator& spelled = *operator_for(node.op);
  std::string_view sign = spelled.lua;
  if (dialect_ == Dialect::cpp) sign = spelled.cpp;
  if (dialect_ == Dialect::python) sign = spelled.python;
  if (node.operands.size() == 1) return fmt::format("{}{}", sign, operand(node, 0));
  return fmt::format("{} {} {}", operand(node, 0), sign, operand(node, 1));
}

std::string Spelling::tabled(const Expression& node) const {
  const std::string index = (*this)(node.operands[0]);
  if (dialect_ == Dialect::lua) {
    if (node.op == Op::lookup)
      return fmt::format("({{[0]={}}})[{}]", list_text(node.table, ","), index);
    return fmt::format("({{[{}]=1}})[{}] == 1", list_text(node.table, "]=1,["), index);
  }
  const auto named = std::ranges::find_if(tables_, [&](const Table& t) { return *t.node == node; });
  const std::string table =
      named != tables_.end() ? named->name : "{" + list_text(node.table) + "}";
  if (node.op == Op::lookup) return fmt::format("{}[{}]", table, index);
  if (dialect_ != Dialect::cpp) return fmt::format("{} in {}", operand(node, 0), table);
  return fmt::format("std::binary_search({0}, {0} + {1}, {2})", table, node.table.size(), index);
}

std::string Spelling::name(std::size_t definition) const {
  if (definition == 0) return std::string(formula_name(formula_.about));
  const std::vector<std::string> taken = parameters(0);
  const std::string stem = std::ranges::count(taken, "f") == 0 ? "f" : "f_";
  return definition == 1 ? stem : stem + std::to_string(definition);
}

std::vector<std::string> Spelling::parameters(std::size_t definition) const {
  if (definition == 0 && !formula_.names.empty()) return formula_.names;
  return parameter_names(definition == 0 ? formula_.arity : 1);
}

std::vector<std::string> parameter_names(std::size_t arity) {
  if (arity == 1) return {"n"};
  std::vector<std::string> names{"a", "b", "c", "d", "e", "f"};
  names.resize(arity);
  return names;
}

std::string Spelling::head(std::size_t definition) const {
  return fmt::format("{}({})", name(definition), joined(parameters(definition), ", "));
}

std::vector<const NamedFunction*> Spelling::functions() const {
  std::vector<const NamedFunction*> used;
  formula_.for_each_node([&](const Expression& node) {
    if (const NamedFunction* const function = named_function(node.op)) used.push_back(function);
  });
  sort_distinct(used);
  return used;
}

std::string lua_text(const Formula& formula) {
  std::string text = lua_cases(formula, 0);
  // Whoever pastes it must get an error past its end, and not a wrong answer.
  if (formula.last.value_or(INT64_MAX) < INT64_MAX) {
    const std::string numbers = joined(Spelling(formula, Dialect::lua).parameters(0), ", ");
    text = fmt::format("assert({} <= {}) and ({})",
                       formula.arity == 1 ? numbers : "max(" + numbers + ")", *formula.last, text);
  }
  const Spelling spell(formula, Dialect::lua);
  for (std::size_t index = 1; index < formula.definitions.size(); ++index)
    text += fmt::format(" where {} = {}", spell.head(index), lua_cases(formula, index));
  return text;
}

std::string prose_cases(const Definition& cases, const Spelling& spell, std::string lead) {
  if (cases.size() == 1) return lead + spell(cases[0].then) + '\n';
  std::size_t width = 0;
  for (const Case& next : cases) {
    constexpr std::size_t widest_in_line = 48;
    const std::size_t size = spell(next.then).size();
    if (size <= widest_in_line) width = std::max(width, size);
  }
  std::string text;
  for (const Case& next : cases) {
    text += fmt::format("{}{:{}}   {}\n", lead, spell(next.then), width,
                        &next == &cases.back() ? "otherwise" : "if " + spell(next.when));
    lead.assign(lead.size(), ' ');
  }
  return text;
}

std::string prose_text(const Formula& formula) {
  const Spelling spell(formula, Dialect::prose);
  std::string text;
  for (std::size_t index = 0; index < formula.definitions.size(); ++index) {
    text += prose_cases(formula.definitions[index], spell.within(index),
                        fmt::format("  {} = ", spell.head(index)));
  }
  const std::string numbers = joined(spell.parameters(0), ", ");
  if (formula.least > 0) text += fmt::format("  for {} >= {}\n", numbers, formula.least);
  if (formula.last)
    text +=
        fmt::format("  for {} {}\n", numbers,
                    *formula.last == INT64_MAX ? "< 2^63" : fmt::format("<= {}", *formula.last));
  for (const auto& [name, node] : spell.tables())
    text += prose_table(*node, fmt::format("  {} = ", name), formula.note.empty() ? 200 : 24);
  if (!formula.note.empty()) text += fmt::format("  {}\n", formula.note);
  for (const auto& [op, name] :
       {std::pair{Op::bit_xor, "XOR"}, {Op::bit_and, "AND"}, {Op::bit_or, "OR"}}) {
    bool is_used = false;
    formula.for_each_node([&](const Expression& node) { is_used |= node.op == op; });
    if (is_used)
      text += fmt::format("  x {} y is the {} of x and y\n", operator_for(op)->lua, name);
  }
  for (const NamedFunction* const function : spell.functions()) {
    if (function->meaning.empty()) continue;
    text += fmt::format("  {}({}) is {}\n", function->name, function->operands == 1 ? "x" : "x, y",
                        function->meaning);
  }
  return text;
}

}  // namespace grundy
