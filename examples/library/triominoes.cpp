#include <grundy/search.hpp>
#include <iostream>

// Players cover three cells in a line. A bit is a free cell, and a row takes 8 bits.
struct Triominoes : grundy::PackedRules {
  void moves(grundy::Packed board, grundy::PackedMoves& options) const override {
    for (const std::uint64_t shape : {0x7, 0x10101}) {
      for (int cell = 0; cell < 40; ++cell) {
        const std::uint64_t piece = shape << cell;
        if ((board.low & piece) == piece) options.add_part(options.add_move(), {board.low ^ piece});
      }
    }
  }
};

int main() try {
  const Triominoes rules;
  grundy::PackedSearch search(rules, {.seconds = 60});
  std::cout << "5x5 has the value " << search.value({0x1F1F1F1F1F}) << '\n';
  std::cout << "4x6 is a " << (search.has_value({0x3F3F3F3F}, 0) ? "loss" : "win") << '\n';
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
