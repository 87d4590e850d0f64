#pragma once

#include <optional>

#include "search/genus.hpp"
#include "search/misere_outcomes.hpp"
#include "search/search.hpp"

namespace grundy {

/// A sum of Nim heaps, as far as Bouton's theorem for misère play needs it: the player to move wins
/// as in normal play, unless no heap is above 1, and then the other way round.
struct NimHeaps {
  /// Empty if some component is no Nim heap.
  static std::optional<NimHeaps> of(const Sum& sum);

  Winner misere_winner() const;
  /// The size to which one of these heaps must go to win, if that is smaller.
  std::optional<Natural> winning_size(const Natural& heap) const;

  Natural total = 0;        ///< The XOR.
  Natural large_heaps = 0;  ///< How many are above 1.
};

/// Misère play, in which whoever cannot move wins. Values do not add up, so all but Nim is searched
/// as a whole sum. Every function throws OutOfReach.
class MiserePlay {
 public:
  explicit MiserePlay(Budget& budget);

  Winner winner(const Sum& sum);

  /// The mex of the options' misère values, or 1 where there is no move.
  GeneralValue value(const Sum& sum);

  /// Empty if a cycle can be reached.
  std::optional<Genus> genus(const Sum& sum);

  /// As GeneralEvaluator::rank, for the whole sum.
  std::uint32_t rank(const Sum& sum);

 private:
  SumSpace space_;
  MisereOutcomes outcomes_;
  Search values_;
  GenusSearch genera_;
};

}  // namespace grundy
