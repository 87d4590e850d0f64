#pragma once

#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "core/sources.hpp"

namespace grundy {

struct ListedGame {
  std::string notation;
  std::string name;
  std::string rules;  ///< Its identity, which all names of a game share.
  std::string twin_key;
};

/// The games that patterns match, in order, and each once.
///
/// In a code, ? is any octal digit and X any hexadecimal one: 0.???, 4.?X. After a colon, ? is a
/// number above the one before it and below the one after it, or up to a bound at the end:
/// sub:?,?,20 and allbut:1,?,?<=12. Anything else is one game.
class GameList {
 public:
  static constexpr std::uint64_t most_games = 10'000'000;

  explicit GameList(Sources sources)
      : sources_(std::move(sources)), claim_(sources_.budget, "the list of games") {}

  /// Throws BadInput, or OutOfReach before it lists too many.
  void add(std::string_view typed);

  const std::vector<ListedGame>& games() const { return games_; }

 private:
  void add_game(const std::string& notation);

  Sources sources_;
  MemoryClaim claim_;
  std::vector<ListedGame> games_;
  std::unordered_set<std::string> rules_;
};

}  // namespace grundy
