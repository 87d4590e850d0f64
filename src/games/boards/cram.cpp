// Cram. Mirroring decides boards with an even side at any size, a single line is Dawson's Kayles,
// and the pruned search does the rest. It gets its moves from CramRules, a vector kernel that the
// tests hold to the rules below.

#include <algorithm>

#include "core/text.hpp"
#include "games/boards/cram_rules.hpp"
#include "games/family.hpp"
#include "games/grid/board_game.hpp"
#include "games/grid/rules_by_width.hpp"
#include "pruned/packed_evaluator.hpp"

namespace grundy {
namespace boards {
namespace {

constexpr char covered = 'o';

// Covers the first and last of the one, two or four cells that touch the centre.
Edit central_cells(const Grid& grid) {
  const Natural last = grid.rows / 2 * grid.columns + grid.columns / 2;
  return {{grid.cells() - 1 - last, covered}, {last, covered}};
}

bool has_free_centre(const Board& board) {
  return board.at(central_cells(board.grid)[0].cell) == Board::blank;
}

// Whether the second player can answer each domino with its image through the centre.
bool can_be_mirrored(const Board& board) {
  const bool centre_is_a_corner = !board.grid.rows.is_odd() && !board.grid.columns.is_odd();
  return board.grid.is_same_after_half_turn(board.marks, &Mark::cell) &&
         (centre_is_a_corner || !has_free_centre(board));
}

// Whether a domino on the centre leaves a mirrored board.
bool central_domino_wins(const Board& board) {
  return board.grid.rows.is_odd() != board.grid.columns.is_odd() && has_free_centre(board) &&
         board.grid.is_same_after_half_turn(board.marks, &Mark::cell);
}

// Two lines of length n have the value n mod 2, by induction. A domino across them leaves lengths
// that total n - 1. One along them cannot leave n mod 2, since its neighbour then leaves n - 2.
std::optional<Natural> value_by_theorem(const Board& board) {
  if (can_be_mirrored(board)) return 0;
  if (board.marks.empty() && (board.grid.rows == 2 || board.grid.columns == 2)) return 1;
  return std::nullopt;
}

class CramEvaluator final : public pruned::PackedEvaluator {
 public:
  CramEvaluator(const BoardGame& cram, Budget& budget) : PackedEvaluator(budget), cram_(cram) {}

 private:
  static constexpr unsigned most_cells = 64;

  pruned::PackedSum pack(const Position& position) override {
    pruned::PackedSum sum{.basis = Basis::theorem};
    for (const Board& part : cram_.live_regions(Board::of(position))) {
      if (const std::optional<Natural> value = value_by_theorem(part)) {
        sum.heap ^= *value;
      } else if (part.grid.is_line()) {
        const ExactValue line = *lines_->value({part.grid.cells()}, Effort::full);
        sum.heap ^= line.value;
        sum.basis = std::max(sum.basis, line.basis);
      } else {
        sum.parts.push_back(packed(part, Convention::normal));
        sum.basis = Basis::computed;
      }
    }
    return sum;
  }

  std::optional<pruned::PackedPart> pack_for_misere(const Position& position) override {
    const Board board = Board::of(position);
    if (!board.grid.is_line() && board.grid.cells() <= most_cells) {
      return packed(board, Convention::misere);
    }
    for (const Board& part : cram_.live_regions(board)) {
      if (!part.grid.is_line()) part.grid.require_searchable(most_cells);  // No theorem helps here.
    }
    return std::nullopt;
  }

  pruned::PackedPart packed(const Board& board, Convention convention) {
    const auto& [rows, columns] = board.grid;
    board.grid.require_searchable(most_cells);
    const auto width = static_cast<unsigned>(std::min(rows, columns).word());
    const auto length = static_cast<unsigned>(std::max(rows, columns).word());
    const CramRules& rules = *rules_.serving(
        width, length, convention, [&] { return std::make_unique<CramRules>(width, convention); });
    std::uint64_t cells = 0;
    for (unsigned cell = 0; cell < width * length; ++cell) {
      const std::uint64_t place = rows < columns ? board.grid.image(cell, 4).word() : cell;
      if (board.at(cell) == Board::blank)
        cells |= 1ULL << (place / width * rules.layout().width + place % width);
    }
    const auto size = static_cast<unsigned>(std::popcount(cells));
    // By width, the most cells that have taken no more than some millions of positions.
    constexpr std::array<unsigned, 9> quick_size{0, 0, 64, 54, 44, 40, 38, 36, 36};
    return {&rules, Packed{cells}, size, size <= quick_size[width]};
  }

  const BoardGame& cram_;
  RulesByWidth<CramRules> rules_;
  std::unique_ptr<Game> dawsons_kayles_ = dawson_kayles_family().make("");
  std::unique_ptr<Evaluator> lines_ = dawsons_kayles_->as<FastMethod>().evaluator(budget());
};

class Cram final : public BoardGame, public ClosedForm, public Teachable {
 public:
  Cram()
      : BoardGame("cram", {.kinds = {".", "oO#"},
                           .legend = ". for a free cell and o for a taken one",
                           .wall = covered}) {}

  bool edits(const Board& board, const EditVisitor& visit) const override {
    for (Natural cell = 0, cells = board.grid.cells(); cell < cells; ++cell) {
      if (board.at(cell) == covered) continue;
      for (const Natural& other : board.grid.neighbours(cell)) {
        if (other < cell || board.at(other) == covered) continue;
        if (!visit({{cell, covered}, {other, covered}})) return false;
      }
    }
    return true;
  }

  std::optional<Natural> value(const Position& position) const override {
    return value_by_theorem(Board::of(position));
  }

  std::optional<Winner> winner(const Position& position) const override {
    if (!central_domino_wins(Board::of(position))) return std::nullopt;
    return Winner::first;
  }

  // Only for boards whose other moves are beyond the evaluator.
  bool moves_to(const Position& position, const Natural& target, MoveTally& tally) const override {
    const Board board = Board::of(position);
    if (target == 0 && central_domino_wins(board)) {
      tally.list(leaving(board.with(central_cells(board.grid)).position()));
    }
    tally.give_up_count();
    return true;
  }

  std::unique_ptr<Evaluator> evaluator(Budget& budget) const override {
    return std::make_unique<CramEvaluator>(*this, budget);
  }

  bool is_mirrored(const Position& position) const override {
    return can_be_mirrored(Board::of(position));
  }

  std::string argument(const Position& position) const override {
    const Board board = Board::of(position);
    if (can_be_mirrored(board)) {
      return "The board looks the same after a half turn, and no domino covers its centre. So the "
             "second player answers each domino with its image, and has the last move.";
    }
    if (!central_domino_wins(board)) return "";
    return std::string(
               "The first player covers the centre, and then answers each domino with its image "
               "after a half turn.") +
           (value_by_theorem(board) ? " Two empty lines of odd length have the value 1." : "");
  }

 private:
  std::string in_words(const Board& board, const Edit& edit) const override {
    return fmt::format("cover {} and {}", board.grid.name_of(edit[0].cell),
                       board.grid.name_of(edit[1].cell));
  }

  // A line splits at any length.
  std::vector<Board> regions(const Board& board) const override {
    if (!board.grid.is_line()) return BoardGame::regions(board);
    std::vector<Board> runs;
    Natural first = 0;
    const auto end_run = [&](const Natural& end) {
      if (end > first + 1) runs.push_back({{1, end - first}});
      first = end + 1;
    };
    for (const Mark& mark : board.marks) end_run(mark.cell);
    end_run(board.grid.cells());
    return runs;
  }
};

}  // namespace
}  // namespace boards

Family cram_family() {
  return {.name = "cram",
          .summary = "cover two neighbouring cells with a domino",
          .rules = "Put a domino on two free cells that share a side.",
          .position =
              "4x5 is an empty board. In play, rows of . (free) and o or # (taken) joined by /, as "
              "in ..o/.../o.., or the taken cells by row and column, as in 4x5:r1c1:r1c2.",
          .move_order = "By the domino's first cell, row by row; across before down.",
          .method =
              "Winner by mirroring where a side is even, and values of one or two lines, at any "
              "size. Otherwise pruned search, for regions that fit a rectangle of 64 cells.",
          .example = "cram 4x5",
          .other_names = {"impartial Domineering", "dominoes"},
          .make = [](std::string_view) { return std::make_unique<boards::Cram>(); }};
}

}  // namespace grundy
