// Each row, column and diagonal keeps the set of its values so far as bits, and a cell's value is
// the first bit that all three lack. The search starts at the row's first gap, which lies within
// a few times the smaller number of the answer, so a long thin table takes linear time.

#include "games/wythoff_table.hpp"

#include <algorithm>
#include <bit>

#include "core/arithmetic.hpp"
#include "grundy/error.hpp"

namespace grundy {
namespace {

// No value is more than the sum of its two numbers.
std::uint64_t words_per_set(std::uint64_t rows, std::uint64_t columns) {
  return rows / 64 + columns / 64 + 3;
}

// Of 32 bits, with the sets that build it.
std::uint64_t words_of_table(std::uint64_t rows, std::uint64_t columns) {
  return rows * columns + 2 * words_per_set(rows, columns) * (2 * rows + 1);
}

void toggle(std::uint64_t* set, std::uint32_t value) {
  set[value / 64] ^= std::uint64_t{1} << value % 64;
}

}  // namespace

std::optional<ExactValue> WythoffTable::value(const Position& position, Effort effort) {
  const auto [smaller, larger] = std::minmax(position[0], position[1]);
  if (smaller >= rows_ || larger >= columns_) {
    const Size needed{saturated(smaller + 1), saturated(larger + 1)};
    if (effort == Effort::modest && !is_affordable(needed, effort)) return std::nullopt;
    if (needed.columns > INT32_MAX) {
      throw OutOfReach(
          "no formula for its values is known, and their table ends at 2^31; ask for less");
    }
    const auto [rows, columns] = with_room(needed, effort);
    build(rows, columns);
  }
  return ExactValue{values_[larger.word() * rows_ + smaller.word()], Basis::computed};
}

bool WythoffTable::is_affordable(Size size, Effort effort) const {
  constexpr std::uint64_t modest_cells = 5'000'000;
  if (effort == Effort::modest) return Natural(size.rows) * size.columns <= modest_cells;
  return size.columns <= INT32_MAX &&
         words_of_table(size.rows, size.columns) <= budget_.memory_left() / sizeof(std::uint32_t);
}

// Growing by half, or by what can be afforded, keeps the rebuilds for ascending positions few.
WythoffTable::Size WythoffTable::with_room(Size needed, Effort effort) const {
  for (unsigned halvings = 1; columns_ >> halvings != 0; ++halvings) {
    const auto roomy = [&](std::uint64_t least, std::uint64_t held) {
      return least <= held ? held : std::max(least, held + (held >> halvings));
    };
    const Size size{roomy(needed.rows, rows_), roomy(needed.columns, columns_)};
    if (is_affordable(size, effort)) return size;
  }
  return needed;
}

void WythoffTable::build(std::uint64_t rows, std::uint64_t columns) {
  const std::uint64_t words = words_per_set(rows, columns);
  claim_.resize(words_of_table(rows, columns), sizeof(std::uint32_t));
  rows_ = columns_ = 0;
  values_ = std::vector<std::uint32_t>();
  values_.reserve(rows * columns);
  std::vector<std::uint64_t> row_sets(rows * words);
  std::vector<std::uint64_t> diagonal_sets(rows * words);  // A ring: `rows` diagonals are alive.
  std::vector<std::uint64_t> column_set(words);
  std::vector<std::uint64_t> first_gaps(rows);
  for (std::uint64_t b = 0; b < columns; ++b) {
    if (b % (1 + 65536 / rows) == 0) budget_.report({"columns of Wythoff's table", b, columns});
    // The diagonal that starts in this column takes over the set of the one that has just ended.
    std::uint64_t diagonal = b % rows;
    for (std::uint64_t back = 1; back <= std::min(rows, b); ++back) {
      toggle(&diagonal_sets[diagonal * words], values_[(b - back) * rows + rows - back]);
    }
    for (std::uint64_t a = 0; a < rows; ++a, diagonal = (diagonal == 0 ? rows : diagonal) - 1) {
      std::uint64_t* const in_row = &row_sets[a * words];
      std::uint64_t* const in_diagonal = &diagonal_sets[diagonal * words];
      while (~in_row[first_gaps[a]] == 0) ++first_gaps[a];
      const auto taken = [&](std::uint64_t w) {
        return in_row[w] | in_diagonal[w] | column_set[w];
      };
      std::uint64_t word = first_gaps[a];
      while (~taken(word) == 0) ++word;
      values_.push_back(static_cast<std::uint32_t>(64 * word + std::countr_one(taken(word))));
      for (std::uint64_t* set : {in_row, in_diagonal, column_set.data()})
        toggle(set, values_.back());
    }
    for (std::uint64_t a = 0; a < rows; ++a) toggle(column_set.data(), values_[b * rows + a]);
  }
  rows_ = rows;
  columns_ = columns;
}

}  // namespace grundy
