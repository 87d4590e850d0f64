// The pruned search for any BoardGame. A region goes to the game's bit rules, if it has those and
// the region fits a word. Otherwise a position is its picture, and its moves are the game's edits.

#include <algorithm>
#include <set>

#include "core/text.hpp"
#include "games/grid/board_game.hpp"
#include "games/grid/rules_by_width.hpp"
#include "grundy/error.hpp"
#include "pruned/packed_evaluator.hpp"

namespace grundy::boards {
namespace {

class PictureRules final : public pruned::LongRules {
 public:
  /// In misère play a position is never split, and its value is the misère value.
  PictureRules(const BoardGame& game, Convention convention)
      : game_(game), misere_(convention == Convention::misere) {}

  /// The cells, and last the number of rows.
  std::string key_of(const Picture& picture) const {
    const Picture least = picture.canonical(game_.alphabet().twins);
    return least.cells + static_cast<char>(least.rows());
  }

  void moves(std::string_view position, pruned::LongMoves& options) const override {
    constexpr int cost_of_a_cell = 16;
    const std::string_view cells = position.substr(0, position.size() - 1);
    const Picture before{cells.size() / static_cast<unsigned char>(position.back()),
                         std::string(cells)};
    const char wall = game_.alphabet().wall.value_or('\0');
    bool has_a_move = false;
    game_.edits(Board::of_picture(before), [&](const Edit& edit) {
      Picture after = before;
      for (const auto& [cell, letter] : edit) after.cells[cell.word()] = letter;
      const std::uint32_t move = options.add_move();
      for (const Picture& part : misere_ ? std::vector{after} : game_.regions_of(after)) {
        const auto in_play = std::ssize(part.cells) - std::ranges::count(part.cells, wall);
        options.add_part(move, key_of(part), cost_of_a_cell * static_cast<int>(in_play));
      }
      return has_a_move = true;
    });
    if (misere_ && !has_a_move) options.add_move(0);  // Without a move, the misère value is 1.
  }

 private:
  const BoardGame& game_;
  bool misere_;
};

class BoardEvaluator final : public pruned::PackedEvaluator {
 public:
  BoardEvaluator(const BoardGame& game, Budget& budget) : PackedEvaluator(budget), game_(game) {}

 private:
  pruned::PackedSum pack(const Position& position) override {
    pruned::PackedSum sum;
    for (const Board& region : game_.live_regions(Board::of(position)))
      sum.parts.push_back(packed(region, Convention::normal));
    return sum;
  }

  // A large board with walls does better as a sum of its regions.
  std::optional<pruned::PackedPart> pack_for_misere(const Position& position) override {
    const Board board = Board::of(position);
    if (board.grid.cells() > cells_of_a_word) return std::nullopt;
    return packed(board, Convention::misere);
  }

  pruned::PackedPart packed(const Board& board, Convention convention) {
    if (board.grid.cells() <= cells_of_a_word) {
      const Picture picture = board.picture().canonical();
      const auto width = static_cast<unsigned>(picture.rows());
      const auto make = [&] { return game_.bit_rules(width, convention); };
      if (const auto* const rules = bit_rules_.serving(width, picture.columns, convention, make))
        return {rules, rules->canonical(bits_of(picture, rules->layout().width))};
    }
    require_searchable(board);
    const PictureRules& rules = convention == Convention::misere ? misere_ : normal_;
    return {&rules, rules.key_of(board.picture())};
  }

  // Each column of the picture becomes a line.
  Packed bits_of(const Picture& flat, unsigned width) const {
    const Alphabet& alphabet = game_.alphabet();
    Packed bits;
    for (std::size_t cell = 0; cell < flat.cells.size(); ++cell) {
      const std::uint64_t bit = std::uint64_t{1}
                                << (cell % flat.columns * width + cell / flat.columns);
      const char letter = flat.cells[cell];
      if (letter != alphabet.wall && letter != alphabet.twins[0]) bits.low |= bit;
      if (letter != alphabet.wall && letter != alphabet.twins[1]) bits.high |= bit;
    }
    return bits;
  }

  // A single line may be long, since it falls apart at once.
  void require_searchable(const Board& board) const {
    constexpr unsigned most_cells = 1000;
    board.grid.require_searchable(most_cells);
    if (game_.alphabet().wall && !game_.alphabet().twins_split && board.grid.is_line()) return;
    std::set<Natural> in_play;
    game_.edits(board, [&](const Edit& edit) {
      for (const Mark& mark : edit) in_play.insert(mark.cell);
      return true;
    });
    if (in_play.size() <= cells_of_a_word) return;
    throw OutOfReach(
        fmt::format("no theorem decides it, and the search takes regions in which moves change at "
                    "most {} cells, not {}; give a smaller board",
                    cells_of_a_word, in_play.size()));
  }

  static constexpr unsigned cells_of_a_word = 64;

  const BoardGame& game_;
  PictureRules normal_{game_, Convention::normal};
  PictureRules misere_{game_, Convention::misere};
  RulesByWidth<BitBoardRules> bit_rules_;
};

}  // namespace

std::unique_ptr<Evaluator> BoardGame::evaluator(Budget& budget) const {
  return std::make_unique<BoardEvaluator>(*this, budget);
}

}  // namespace grundy::boards
