#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/game.hpp"
#include "engine/solver.hpp"
#include "games/catalogue.hpp"

namespace grundy::testing {

std::vector<Move> all_moves(const Game& game, const Position& position);

/// Mex over a game's stated moves, with no shortcut: the twin that every shortcut is held to.
class PlainMex {
 public:
  unsigned value(const Game& game, const Position& position);
  unsigned value(const Sum& sum);

 private:
  std::map<std::pair<const Game*, Position>, unsigned> values_;
};

/// What a question needs.
struct Workbench {
  Budget budget{{.threads = 1}};
  /// What games read in place of files. Other paths start at the root of the project.
  std::map<std::string, std::string> files;
  Catalogue catalogue{{budget, [this](const std::string& path, Budget& spent) {
                         if (files.contains(path)) return files[path];
                         return read_local_file(
                             path.starts_with('/') ? path : GRUNDY_SOURCE_FOLDER "/" + path, spent);
                       }}};
  Solver solver{budget};
  PlainMex plain;
};

/// Checks the solver's value, the game's winner, the notation, and the list and count of the moves
/// to each of several values, against plain mex.
void expect_shortcuts_hold(Workbench& bench, const Game& game, const Position& position);

/// The same for heaps first..last of a game.
void expect_heaps_hold(const std::string& game, unsigned first, unsigned last);

}  // namespace grundy::testing
