#pragma once

#include <bit>
#include <random>
#include <vector>

#include "grundy/search.hpp"

namespace grundy::testing {

/// Positions 0..size-1, whose moves leave random smaller ones, with their values by plain mex.
class RandomPackedGame final : public PackedRules {
 public:
  RandomPackedGame(unsigned size, unsigned seed) : moves_(size), values_(size) {
    std::mt19937 random(seed);
    for (unsigned position = 1; position < size; ++position) {
      std::uint64_t reached = 0;
      moves_[position].resize(4 + random() % 12);
      for (RandomMove& move : moves_[position]) {
        unsigned value = move.heap = random() % 8 == 0 ? random() % 4 : 0;
        move.parts.resize(random() % 4 == 0 ? 1 + random() % 3 : 1);
        for (unsigned& part : move.parts) {
          part = position - 1 - random() % (1 + position / 2) % position;
          value ^= values_[part];
        }
        reached |= std::uint64_t{1} << value;
      }
      values_[position] = std::countr_one(reached);
    }
  }

  /// Many positions share one word, so a table must compare both.
  static Packed packed(unsigned position) { return {position % 4, position / 4}; }
  unsigned value(unsigned position) const { return values_[position]; }

  void moves(Packed position, PackedMoves& options) const override {
    for (const auto& [heap, parts] : moves_[position.high * 4 + position.low]) {
      const std::uint32_t move = options.add_move(heap);
      for (const unsigned part : parts)
        options.add_part(move, packed(part), static_cast<int>(part));
    }
  }

 private:
  struct RandomMove {
    unsigned heap;
    std::vector<unsigned> parts;
  };

  std::vector<std::vector<RandomMove>> moves_;
  std::vector<unsigned> values_;
};

}  // namespace grundy::testing
