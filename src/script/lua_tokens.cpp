#include "script/lua_tokens.hpp"

#include <algorithm>
#include <cctype>
#include <string>

#include "core/text.hpp"

namespace grundy {
namespace {

bool is_in_lua_word(char c) { return is_in_lua_name(c) || c == '.'; }

// Of [[...]] or [==[...]==]; 0 if the text starts with no such thing.
std::size_t long_string_length(std::string_view text) {
  const std::size_t second = text.find_first_not_of('=', 1);
  if (!text.starts_with('[') || second == text.npos || text[second] != '[') return 0;
  const std::string closing = ']' + std::string(second - 1, '=') + ']';
  return std::min(text.find(closing, second), text.size()) + closing.size();
}

std::size_t token_length(std::string_view text) {
  if (text.starts_with("--")) {
    const std::size_t block = long_string_length(text.substr(2));
    return block != 0 ? 2 + block : text.find_first_of("\r\n");
  }
  if (const std::size_t length = long_string_length(text); length != 0) return length;
  if (text[0] == '"' || text[0] == '\'') {
    std::size_t end = 1;
    while (end < text.size() && text[end] != text[0]) end += text[end] == '\\' ? 2 : 1;
    return end + 1;
  }
  if (is_in_lua_word(text[0])) return std::ranges::find_if_not(text, is_in_lua_word) - text.begin();
  for (const std::string_view pair : {"==", "~=", "<=", ">=", "<<", ">>", "//"}) {
    if (text.starts_with(pair)) return pair.size();
  }
  return 1;
}

}  // namespace

bool is_in_lua_name(char c) { return std::isalnum(c & 0xFF) != 0 || c == '_'; }

std::vector<std::string_view> lua_tokens(std::string_view source) {
  std::vector<std::string_view> tokens;
  for (source = trimmed(source); !source.empty();) {
    const std::string_view token = source.substr(0, token_length(source));
    if (!token.starts_with("--")) tokens.push_back(token);
    source = trimmed(source.substr(token.size()));
  }
  return tokens;
}

}  // namespace grundy
