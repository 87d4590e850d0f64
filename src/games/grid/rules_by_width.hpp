#pragma once

#include <map>
#include <memory>

#include "core/game.hpp"

namespace grundy::boards {

/// Keeps the rules for boards that fit a word, in lines of each width. Rules that serve already are
/// preferred to narrower ones, since their table holds the smaller boards.
template <class Rules>
class RulesByWidth {
 public:
  /// `make` gives the rules of just this width, or null if there are none.
  const Rules* serving(unsigned width, std::size_t length, Convention convention, auto make) {
    auto& by_width = rules_[convention];
    auto found = by_width.lower_bound(width);
    if (found == by_width.end() || 64 / found->first < length)
      found = by_width.try_emplace(width, make()).first;
    return found->second.get();
  }

 private:
  std::map<Convention, std::map<unsigned, std::unique_ptr<Rules>>> rules_;
};

}  // namespace grundy::boards
