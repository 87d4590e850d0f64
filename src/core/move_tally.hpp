#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "core/sum.hpp"

namespace grundy {

/// The moves of some kind: the first few themselves, and how many there are in all.
class MoveTally {
 public:
  explicit MoveTally(std::uint64_t wanted) : wanted_(wanted) {}

  /// How many more moves would be kept.
  std::uint64_t room() const { return wanted_ - listed_.size(); }

  /// Keeps a move if there is room, without counting it.
  void list(Move move) {
    if (room() > 0) listed_.push_back(std::move(move));
  }

  void count(const Natural& moves) {
    if (total_) *total_ += moves;
  }

  /// Counts one move, and builds it only if it is kept.
  template <class MakeMove>
  void add(MakeMove make_move) {
    if (room() > 0) listed_.push_back(make_move());
    count(1);
  }

  /// There may be more such moves, which cannot be found.
  void give_up_count() { total_.reset(); }

  const std::vector<Move>& listed() const { return listed_; }
  const std::optional<Natural>& total() const { return total_; }

 private:
  std::uint64_t wanted_;
  std::vector<Move> listed_;
  std::optional<Natural> total_ = 0;
};

}  // namespace grundy
