#include "core/appearance.hpp"

#include "core/text.hpp"

namespace grundy {

std::string Diagram::text() const {
  const std::size_t rows = cells.size() / columns;
  const int margin = rows < 10 ? 1 : 2;
  const int pitch = columns < 10 ? 2 : 3;
  std::string picture(margin, ' ');
  for (unsigned column = 1; column <= columns; ++column) {
    picture += fmt::format("{:>{}}", column, pitch);
  }
  for (std::size_t row = 0; row < rows; ++row) {
    picture += fmt::format("\n{:>{}}", row + 1, margin);
    for (const char letter : cells.substr(row * columns, columns)) {
      picture += fmt::format("{:>{}}", letter, pitch);
    }
    picture.erase(picture.find_last_not_of(' ') + 1);
  }
  return picture + '\n';
}

}  // namespace grundy
