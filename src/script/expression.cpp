#include "script/expression.hpp"

#include <cctype>
#include <vector>

#include "core/text.hpp"
#include "grundy/error.hpp"

namespace grundy {
namespace {

std::vector<std::string_view> lua_tokens(std::string_view text) {
  const auto in_word = [](char c) { return std::isalnum(c & 0xFF) != 0 || c == '_' || c == '.'; };
  std::vector<std::string_view> tokens;
  for (text = trimmed(text); !text.empty(); text = trimmed(text.substr(tokens.back().size()))) {
    std::size_t length = 1;
    while (length < text.size() && in_word(text[0]) && in_word(text[length])) ++length;
    if (text.starts_with("<<") || text.starts_with(">>")) length = 2;
    tokens.push_back(text.substr(0, length));
  }
  return tokens;
}

bool makes_a_boolean(std::string_view token) {
  return token == "=" || token == "<" || token == ">" || token == "not" || token == "true" ||
         token == "false" || token == "is_prime";
}

[[noreturn]] void refuse_number_as_truth(std::string_view word) {
  throw BadInput(
      fmt::format("`{}` is given a number, and in Lua every number is true, even 0; compare it, as "
                  "in n % 2 ~= 0, and put what `not` denies in brackets",
                  word));
}

// `c and 1 or 0` is Lua's conditional, so only what stands before the first `and` or `or` of such a
// chain, or after `not`, must be a boolean.
void refuse_numbers_as_truths(const std::vector<std::string_view>& tokens) {
  struct Operand {
    bool is_boolean = false;
    bool follows_and = false;
    bool is_denied = false;
  };
  std::vector<Operand> open(1);  // One for each depth of brackets.
  std::string_view before;
  for (const std::string_view token : tokens) {
    if (before == "not" && token != "(" && !makes_a_boolean(token)) refuse_number_as_truth("not");
    if (token == "(") {
      open.push_back({.is_denied = before == "not"});
    } else if (token == ")" && open.size() > 1) {
      const Operand inner = open.back();
      if (inner.is_denied && !inner.is_boolean) refuse_number_as_truth("not");
      open.pop_back();
      open.back().is_boolean |= inner.is_boolean;
    } else if (token == "and" || token == "or") {
      Operand& left = open.back();
      if (!left.is_boolean && (token == "and" || !left.follows_and)) refuse_number_as_truth(token);
      left = {.follows_and = token == "and", .is_denied = left.is_denied};
    } else {
      open.back().is_boolean |= makes_a_boolean(token);
    }
    before = token;
  }
}

}  // namespace

void check_expression(Sandbox& sandbox, std::string_view text) {
  if (text.find('^') != text.npos) {
    throw BadInput(fmt::format(
        "{}: in Lua ^ raises to a power, in floating point; write ~ for XOR, or pow(a, b)",
        sandbox.name()));
  }
  if (text.find("--") != text.npos) {
    throw BadInput(
        fmt::format("{}: in Lua -- starts a comment; write - - or drop it", sandbox.name()));
  }
  // Text that closes the brackets early fails without them.
  for (const std::string& source :
       {fmt::format("return ({})", text), fmt::format("return {}", text)}) {
    sandbox.load(source);
    lua_pop(sandbox.lua(), 1);
  }
  try {
    refuse_numbers_as_truths(lua_tokens(text));
  } catch (const BadInput& fault) {
    throw BadInput(fmt::format("{}: {}", sandbox.name(), fault.what()));
  }
}

bool truth_at(lua_State* lua, int place, std::string_view role) {
  if (lua_isboolean(lua, place)) return lua_toboolean(lua, place) != 0;
  throw BadInput(fmt::format(
      "{} gives {}{}, and must give true or false; 0 is true in Lua, so compare, as in n % k == 0",
      role, lua_isnoneornil(lua, place) ? "" : "a ", luaL_typename(lua, place)));
}

}  // namespace grundy
