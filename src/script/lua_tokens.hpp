#pragma once

#include <string_view>
#include <vector>

namespace grundy {

bool is_in_lua_name(char c);

/// The tokens of a source that Lua has accepted, without its comments. A dotted name such as
/// math.min is one token.
std::vector<std::string_view> lua_tokens(std::string_view source);

}  // namespace grundy
