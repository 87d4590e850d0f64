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

void toggle(std::uint64_t* set, std::uint32_t value) {
  set[value / 64] ^= std::uint64_t{1} << value % 64;
}

}  // namespace

std::optional<ExactValue> WythoffTable::value(const Position& position, Effort effort) {
  const auto [smaller, larger] = std::minmax(position[0], position[1]);
  if (smaller >= rows_ || larger >= columns_) {
    const std::uint64_t rows = saturated(smaller + 1);
    const std::uint64_t columns = saturated(larger + 1);
    // Growing by half keeps the rebuilds for ascending positions within a constant factor.
    const auto roomy = [](std::uint64_t needed, std::uint64_t held) {
      return needed <= held ? held : std::max(needed, held + held / 2);
    };
    if (!grow_to(roomy(rows, rows_), roomy(columns, columns_), Effort::modest) &&
        !grow_to(rows, columns, effort)) {
      return std::nullopt;
    }
  }
  return ExactValue{values_[larger.word() * rows_ + smaller.word()], Basis::computed};
}

bool WythoffTable::grow_to(std::uint64_t rows, std::uint64_t columns, Effort effort) {
  constexpr std::uint64_t modest_cells = 5'000'000;
  if (effort == Effort::modest && Natural(rows) * columns > modest_cells) return false;
  if (columns > INT32_MAX) {
    throw OutOfReach("no formula for its values is known, and their table ends at 2^31");
  }
  build(rows, columns);
  return true;
}

void WythoffTable::build(std::uint64_t rows, std::uint64_t columns) {
  const std::uint64_t words = words_per_set(rows, columns);
  claim_.resize(rows * columns + 2 * words * (2 * rows + 1), sizeof(std::uint32_t));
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
