#include "script/lua_rules.hpp"

#include <memory>
#include <optional>

#include "core/text.hpp"
#include "grundy/error.hpp"
#include "script/expression.hpp"
#include "script/move_script.hpp"

namespace grundy {
namespace {

constexpr int moves_place = 1;  // Both functions stay at the bottom of the stack.
constexpr int legal_place = 2;

int refuse_parameter(lua_State* lua) {
  const std::string_view name = lua_type(lua, 2) == LUA_TSTRING ? lua_tostring(lua, 2) : "k";
  throw BadInput(fmt::format("param.{0} was not given; write it after the file, as in {1}:{0}=3",
                             name, lua_tostring(lua, lua_upvalueindex(1))));
}

void define_parameters(lua_State* lua, const RuleFile& file) {
  lua_newtable(lua);
  for (const auto& [name, value] : file.parameters) {
    lua_pushinteger(lua, value);
    lua_setfield(lua, -2, name.c_str());
  }
  lua_newtable(lua);
  lua_pushstring(lua, file.path.c_str());
  lua_pushcclosure(lua, Sandbox::guarded<refuse_parameter>, 1);
  lua_setfield(lua, -2, "__index");
  lua_setmetatable(lua, -2);
  lua_setglobal(lua, "param");
}

// Pushes a global, or nil, and returns whether it is a function.
bool push_function(lua_State* lua, const char* name) {
  lua_pushglobaltable(lua);
  lua_pushstring(lua, name);
  lua_rawget(lua, -2);
  lua_remove(lua, -2);
  return lua_isfunction(lua, -1);
}

// Empty for any number of them.
std::optional<std::size_t> parameters_at(lua_State* lua, int place) {
  lua_Debug function{};
  lua_pushvalue(lua, place);
  lua_getinfo(lua, ">u", &function);
  return function.isvararg != 0 ? std::nullopt : std::optional<std::size_t>(function.nparams);
}

// 0 for lists of any length.
std::size_t checked_arity(const Sandbox& sandbox, bool has_legal) {
  const std::optional<std::size_t> arity = parameters_at(sandbox.lua(), moves_place);
  if (arity == 0U) {
    throw BadInput(fmt::format(
        "{}: moves takes no position; write moves(n), moves(a, b) or moves(...)", sandbox.name()));
  }
  if (arity && has_legal && parameters_at(sandbox.lua(), legal_place) > arity) {
    throw BadInput(fmt::format(
        "{}: legal takes more numbers than moves; give both the same parameters", sandbox.name()));
  }
  return arity.value_or(0);
}

Rules rules_of(std::string name, const std::shared_ptr<MoveScript>& script) {
  lua_State* const lua = script->lua();
  script->call(0, 0);
  if (!push_function(lua, "moves")) {
    throw BadInput(fmt::format(
        "{} defines no function moves; write one, not local, as in: function moves(n) if n > 0 "
        "then move(n - 1) end end",
        script->name()));
  }
  const bool has_legal = push_function(lua, "legal");
  Rules rules(std::move(name), checked_arity(*script, has_legal),
              [script](const Moves& to, Numbers position) {
                lua_pushvalue(script->lua(), moves_place);
                script->call_reporting_to(to, position);
              });
  if (!has_legal) return rules;
  return rules.only_where([script](Numbers position) {
    lua_settop(script->lua(), legal_place);
    lua_pushvalue(script->lua(), legal_place);
    script->call_with(position, 1);
    return truth_at(script->lua(), -1, script->name() + ": legal");
  });
}

int check_condition(lua_State* lua) {
  truth_at(lua, 1, "the condition");
  return 0;
}

}  // namespace

Rules rules_from_file(std::string name, RuleFile& file, Budget& budget) {
  const auto script = std::make_shared<MoveScript>(in_quotes(file.path), true, budget);
  define_parameters(script->lua(), file);
  std::string source(without_byte_order_mark(file.text));
  if (source.starts_with("#!")) source.insert(0, "--");
  script->load(source);
  check_conditions(*script, source);
  file.input.lend_to(script->lua());
  Rules rules = rules_of(std::move(name), script);
  ScriptInput::withdraw(script->lua());
  return rules;
}

Rules rules_from_condition(std::string name, std::string_view condition, Budget& budget) {
  const auto script = std::make_shared<MoveScript>(in_quotes(name), false, budget);
  check_expression(*script, condition);
  lua_register(script->lua(), "check_condition", Sandbox::guarded<check_condition>);
  script->load(fmt::format(R"(
    local move, check_condition = move, check_condition
    function moves(n)
      for k = 1, n do
        local holds = ({})
        if holds == true then move(n - k) elseif holds ~= false then check_condition(holds) end
      end
    end)",
                           condition));
  Rules each_amount = rules_of(name, script);
  return {
      std::move(name), [each_amount, &budget](const Moves& to, std::int64_t heap) {
        if (heap > 1'000'000) {
          throw OutOfReach(
              "take: tries every amount of every heap, and so ends at heaps of 1e6; a rule file "
              "can list the moves directly");
        }
        budget.count_steps(heap);
        each_amount.moves(to, {&heap, 1});
      }};
}

}  // namespace grundy
