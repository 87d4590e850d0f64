#include "core/illustration.hpp"

#include <algorithm>
#include <numeric>

#include "core/text.hpp"

namespace grundy {

Position position_after(const Position& position, const Move* move) {
  if (move == nullptr) return position;
  return move->leaves.empty() ? Position() : move->leaves[0].position;
}

std::optional<Sketch> sketch_heaps(std::span<const Natural> start, std::span<const Natural> before,
                                   std::span<const Natural> after,
                                   const std::function<std::string(std::size_t line)>& label_of) {
  constexpr std::size_t most_heaps = 12;
  if (start.size() > most_heaps) return std::nullopt;
  // Stones may pass from heap to heap, so each line has room for all of them.
  const Natural room =
      std::min<Natural>(std::accumulate(start.begin(), start.end(), Natural()), most_stones_drawn);
  if (std::ranges::max(start) > room || std::ranges::max(after) > room) return std::nullopt;

  const auto columns = std::max(static_cast<unsigned>(room.word()), 1U);
  Sketch sketch{{.shape = "lines", .columns = columns}};
  for (unsigned heap = 0; heap < start.size(); ++heap) {
    if (label_of) sketch.figure.row_labels.push_back(label_of(heap));
    for (unsigned stone = 0; stone < columns; ++stone) {
      const std::string_view empty = stone < start[heap] ? "gone" : "absent";
      sketch.figure.cells.push_back({stone < after[heap] ? "stone" : empty});
    }
    if (after[heap] < before[heap])
      sketch.clicks.push_back(heap * columns + static_cast<unsigned>(after[heap].word()));
  }
  return sketch;
}

std::optional<Sketch> sketch_one_heap(const Natural& start, const Natural& before,
                                      const Natural& after) {
  std::optional<Sketch> sketch = sketch_heaps({&start, 1}, {&before, 1}, {&after, 1});
  if (sketch) sketch->figure.caption = after == 0 ? "empty" : counted(after, "stone");
  return sketch;
}

std::optional<Sketch> sketch_grid(
    const Natural& rows, const Natural& columns,
    const std::function<Figure::Cell(unsigned row, unsigned column)>& cell_at) {
  constexpr unsigned longest_side = 30;
  if (rows > longest_side || columns > longest_side) return std::nullopt;
  Figure figure{.shape = "grid", .columns = static_cast<unsigned>(columns.word())};
  for (unsigned column = 0; column < columns; ++column)
    figure.column_labels.push_back(fmt::format("c{}", column + 1));
  for (unsigned row = 0; row < rows; ++row) {
    figure.row_labels.push_back(fmt::format("r{}", row + 1));
    for (unsigned column = 0; column < figure.columns; ++column)
      figure.cells.push_back(cell_at(row, column));
  }
  return Sketch{std::move(figure)};
}

}  // namespace grundy
