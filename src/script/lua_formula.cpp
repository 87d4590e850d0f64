#include "script/lua_formula.hpp"

#include "core/text.hpp"
#include "script/expression.hpp"

namespace grundy {

LuaFormula::LuaFormula(std::string_view text, std::span<const std::string> variables,
                       Budget& budget)
    : sandbox_(std::make_unique<Sandbox>("the formula " + in_quotes(text), false, budget)) {
  const std::string plain = half_width(text);
  check_expression(*sandbox_, plain);
  sandbox_->load(fmt::format("return function({}) return ({}) end", joined(variables, ","), plain));
  sandbox_->call(0, 1);
}

LuaFormula::~LuaFormula() = default;

// The function stays at the bottom of the stack, and the result comes above it.
void LuaFormula::evaluate(Numbers arguments) {
  lua_settop(sandbox_->lua(), 1);
  lua_pushvalue(sandbox_->lua(), 1);
  sandbox_->call_with(arguments, 1);
}

std::int64_t LuaFormula::integer(Numbers arguments) {
  evaluate(arguments);
  return integer_at(sandbox_->lua(), -1, sandbox_->name());
}

bool LuaFormula::truth(Numbers arguments) {
  evaluate(arguments);
  return truth_at(sandbox_->lua(), -1, sandbox_->name());
}

}  // namespace grundy
