#include "games/boards/cram_board.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "core/distinct.hpp"
#include "core/text.hpp"
#include "grundy/error.hpp"

namespace grundy::boards {
namespace {

CramBoard read_picture(std::string_view word) {
  const std::vector<std::string_view> rows = split_words(word, "/");
  if (rows.empty()) throw BadInput("a board needs a row; write one like ..o/.../o..");
  CramBoard board{{rows.size(), rows[0].size()}};
  for (std::size_t row = 0; row < rows.size(); ++row) {
    if (rows[row].find_first_not_of(".oO#") != word.npos) {
      throw BadInput(fmt::format(
          "row {} of {} is {}; write . for a free cell and o for a taken one, or a size like 4x5",
          row + 1, in_quotes(word), in_quotes(rows[row])));
    }
    if (rows[row].size() != rows[0].size()) {
      throw BadInput(fmt::format("row {} of {} has {}, but row 1 has {}; fill short rows with o",
                                 row + 1, in_quotes(word), counted(rows[row].size(), "cell"),
                                 rows[0].size()));
    }
    for (std::size_t column = 0; column < rows[row].size(); ++column) {
      if (rows[row][column] != '.') board.taken.emplace_back(row * rows[0].size() + column);
    }
  }
  return board;
}

// The first and last of the one, two or four cells that touch the centre.
CramBoard::Domino central_cells(const Grid& grid) {
  const Natural last = grid.rows / 2 * grid.columns + grid.columns / 2;
  return {grid.cells() - 1 - last, last};
}

std::vector<CramBoard> runs_of_line(const CramBoard& line) {
  std::vector<CramBoard> runs;
  Natural first = 0;
  const auto end_run = [&](const Natural& end) {
    if (end > first + 1) runs.push_back({{1, end - first}});
    first = end + 1;
  };
  for (const Natural& cell : line.taken) end_run(cell);
  end_run(line.grid.cells());
  return runs;
}

// `region` holds cells of a grid with so many columns.
CramBoard cropped(std::vector<unsigned> region, unsigned columns) {
  std::ranges::sort(region);
  const auto [leftmost, rightmost] =
      std::ranges::minmax(region, {}, [&](unsigned cell) { return cell % columns; });
  const unsigned corner = region.front() / columns * columns + leftmost % columns;
  const unsigned height = (region.back() - corner) / columns + 1;
  const unsigned width = rightmost % columns - leftmost % columns + 1;
  CramBoard board{{height, width}};
  for (unsigned cell = 0; cell < height * width; ++cell) {
    if (!std::ranges::binary_search(region, corner + cell / width * columns + cell % width)) {
      board.taken.emplace_back(cell);
    }
  }
  return board;
}

}  // namespace

CramBoard CramBoard::of(const Position& position) {
  return {{position[0], position[1]}, {position.begin() + 2, position.end()}};
}

Position CramBoard::position() const {
  Position numbers{grid.rows, grid.columns};
  numbers.insert(numbers.end(), taken.begin(), taken.end());
  return numbers;
}

CramBoard CramBoard::read(std::string_view word) {
  if (!is_digit(word.front())) return read_picture(word);
  const std::vector<std::string_view> items = split_words(word, ":");
  CramBoard board{Grid::read(items[0])};
  for (std::size_t i = 1; i < items.size(); ++i) {
    board.taken.push_back(board.grid.cell_called(items[i]));
  }
  sort_distinct(board.taken);
  return board;
}

std::string CramBoard::write() const {
  constexpr unsigned most_free_cells_pictured = 200;
  if (taken.empty() || grid.cells() > taken.size() * 8 + most_free_cells_pictured) {
    std::string text = grid.write();
    for (const Natural& cell : taken) text += ':' + grid.name_of(cell);
    return text;
  }
  std::string picture;
  for (std::uint64_t cell = 0; cell < grid.cells(); ++cell) {
    if (cell != 0 && cell % grid.columns == 0) picture += '/';
    picture += is_free(cell) ? '.' : 'o';
  }
  return picture;
}

bool CramBoard::is_free(const Natural& cell) const {
  return !std::ranges::binary_search(taken, cell);
}

CramBoard CramBoard::with(const Domino& domino) const {
  CramBoard next{grid};
  std::ranges::merge(taken, domino, std::back_inserter(next.taken));
  return next;
}

CramBoard CramBoard::canonical() const {
  CramBoard least = *this;
  for (unsigned symmetry = 1; symmetry < 8; ++symmetry) {
    CramBoard image{symmetry < 4 ? grid : Grid{grid.columns, grid.rows}};
    if (image.grid.rows > least.grid.rows) break;
    for (const Natural& cell : taken) image.taken.push_back(grid.image(cell, symmetry));
    std::ranges::sort(image.taken);
    if (std::tie(image.grid.rows, image.taken) < std::tie(least.grid.rows, least.taken)) {
      least = std::move(image);
    }
  }
  return least;
}

std::vector<CramBoard> CramBoard::parts() const {
  if (is_line()) return runs_of_line(*this);
  if (taken.empty() || grid.cells() > most_cells_split) return {*this};
  const auto columns = static_cast<unsigned>(grid.columns.word());
  std::vector<char> is_left(grid.cells().word(), 1);
  for (const Natural& cell : taken) is_left[cell.word()] = 0;
  std::vector<CramBoard> found;
  std::vector<unsigned> region;
  const auto reach = [&](unsigned cell) {
    if (cell < is_left.size() && std::exchange(is_left[cell], 0) != 0) region.push_back(cell);
  };
  for (unsigned first = 0; first < is_left.size(); ++first, region.clear()) {
    reach(first);
    for (std::size_t done = 0; done < region.size();) {
      const unsigned cell = region[done++];
      if (cell % columns != 0) reach(cell - 1);
      if (cell % columns != columns - 1) reach(cell + 1);
      if (cell >= columns) reach(cell - columns);
      reach(cell + columns);
    }
    if (region.size() > 1) found.push_back(cropped(region, columns));
  }
  return found;
}

bool CramBoard::is_mirrored() const {
  const bool centre_is_a_corner = !grid.rows.is_odd() && !grid.columns.is_odd();
  return grid.is_same_after_half_turn(taken) &&
         (centre_is_a_corner || !is_free(central_cells(grid)[0]));
}

std::optional<CramBoard::Domino> CramBoard::mirroring_domino() const {
  if (grid.rows.is_odd() == grid.columns.is_odd()) return std::nullopt;
  Domino domino = central_cells(grid);
  if (!is_free(domino[0]) || !grid.is_same_after_half_turn(taken)) return std::nullopt;
  return domino;
}

// Two lines of length n have the value n mod 2, by induction. A domino across them leaves lengths
// that total n - 1. One along them cannot leave n mod 2, since its neighbour then leaves n - 2.
std::optional<Natural> CramBoard::value_by_theorem() const {
  if (is_mirrored()) return 0;
  if (taken.empty() && (grid.rows == 2 || grid.columns == 2)) return 1;
  return std::nullopt;
}

}  // namespace grundy::boards
