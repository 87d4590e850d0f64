#include "formula/typed_formula.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "formula/parser.hpp"
#include "formula/spelling.hpp"
#include "grundy/error.hpp"
#include "script/expression.hpp"
#include "script/lua_formula.hpp"

namespace grundy {
namespace {

std::optional<Expression> tree_of(std::string_view text, About about, std::size_t arity,
                                  const std::vector<std::string>& names) try {
  const Scope scope{.value = [&](std::string_view name) -> std::optional<Expression> {
                      for (std::size_t i = names.size(); i-- > 0;) {
                        if (names[i] == name) return Expression::variable(i % arity);
                      }
                      return std::nullopt;
                    },
                    .definition = [&](std::string_view name) -> std::optional<std::size_t> {
                      if (name != formula_name(about)) return std::nullopt;
                      return 0;
                    }};
  return parse_expression(text, scope);
} catch (const BadInput&) {
  return std::nullopt;
}

}  // namespace

void define_named_functions(LuaFormula& formula) {
  for (const char* const name : {"abs", "min", "max"}) formula.import_from_math(name);
  for (const NamedFunction& function : named_functions()) {
    if (takes_any_number(function.op)) continue;  // Lua has those.
    formula.define(function.name, function.operands, [op = function.op](Numbers x) {
      return apply_named_function(op, x.front(), x.back());
    });
  }
}

TypedFormula::TypedFormula(std::string_view text, About about, std::size_t arity,
                           Recurrence recurrence, Budget& budget,
                           std::span<const std::string> own_names)
    : name_("the formula " + in_quotes(text)),
      names_(parameter_names(arity)),
      recurrence_(std::move(recurrence)),
      budget_(budget) {
  names_.insert(names_.end(), own_names.begin(), own_names.end());
  const std::string plain = half_width(text);
  tree_ = tree_of(plain, about, arity, names_);
  if (tree_) {
    refuse_habits(name_, plain);
    tree_->for_each([&](const Expression& /*node*/) { ++nodes_; });
  } else {
    hand_to_lua(text, about, arity);
  }
}

TypedFormula::~TypedFormula() = default;

void TypedFormula::hand_to_lua(std::string_view text, About about, std::size_t arity) {
  in_lua_ = std::make_unique<LuaFormula>(text, names_, budget_);
  define_named_functions(*in_lua_);
  const auto count = static_cast<unsigned>(arity);
  if (about == About::losing) {
    in_lua_->define_test(formula_name(about), count,
                         [this](Numbers x) { return is_true(recurrence_(x)); });
  } else {
    in_lua_->define(formula_name(about), count,
                    [this](Numbers x) { return std::get<std::int64_t>(recurrence_(x)); });
  }
}

std::vector<std::int64_t> TypedFormula::under_each_name(Numbers numbers) const {
  std::vector<std::int64_t> all(names_.size());
  for (std::size_t i = 0; i < all.size(); ++i) all[i] = numbers[i % numbers.size()];
  return all;
}

LuaValue TypedFormula::interpreted(std::span<const std::int64_t> numbers) try {
  constexpr std::uint64_t nodes_in_a_step = 8;
  budget_.count_steps(nodes_ / nodes_in_a_step);
  return interpret(*tree_, numbers, budget_, recurrence_);
} catch (const BadInput& fault) {
  throw BadInput(fmt::format("{}: {}", name_, fault.what()));
}

std::int64_t TypedFormula::integer(std::span<const std::int64_t> numbers) {
  if (!tree_) return in_lua_->integer(under_each_name(numbers));
  const LuaValue value = interpreted(numbers);
  if (std::holds_alternative<bool>(value))
    throw BadInput(name_ +
                   " gives true or false, and no value; for a test of losses, use --losing");
  return integer_of(value, name_);
}

bool TypedFormula::truth(std::span<const std::int64_t> numbers) {
  return tree_ ? truth_of(interpreted(numbers), name_) : in_lua_->truth(under_each_name(numbers));
}

}  // namespace grundy
