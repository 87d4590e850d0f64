#pragma once

#include <map>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "core/game.hpp"
#include "core/sources.hpp"

namespace grundy {

/// Turns notation into games and sums. It owns the games, so it must outlive what it returns.
/// Every function throws BadInput.
class Catalogue {
 public:
  explicit Catalogue(Sources sources) : sources_(std::move(sources)) {}
  explicit Catalogue(Budget& budget) : sources_{budget} {}

  /// "nim", "sub:2,5", "0.77".
  const Game& game(std::string_view notation);

  /// Takes a game from elsewhere. Its name then means it, even if a family has that name.
  const Game& adopt(std::unique_ptr<Game> game);

  /// GAME POSITION... [+ GAME POSITION...], as the words that a shell passes.
  Sum sum(std::span<const std::string> words);

  /// The same as one line, with a shell's single quotes.
  Sum sum(std::string_view line);

  /// A line that starts with positions of `first`.
  Sum sum(const Game& first, std::string_view line);

 private:
  const Game& take_game(std::string_view& line);

  Sources sources_;
  std::map<std::string, std::unique_ptr<Game>, std::less<>> games_;
};

}  // namespace grundy
