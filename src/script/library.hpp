#pragma once

#include <lua.hpp>
#include <string>
#include <string_view>

namespace grundy {

/// Fills the globals of a Sandbox's state with all that a script may use.
void open_script_library(lua_State* lua);

/// What to write in place of a global that does not exist.
std::string advice_on_name(std::string_view name);

}  // namespace grundy
