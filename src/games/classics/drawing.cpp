#include "games/classics/drawing.hpp"

#include "grundy/error.hpp"

namespace grundy {

Drawing::Drawing(const std::string& path, const Sources& sources)
    : list_(path, sources),

      incident_(sources.budget, "the graph's edges") {
  if (list_.edges.size() > INT32_MAX) throw OutOfReach("Hackenbush takes under 2^31 edges");
  incident_.fill(names().size(), [&](auto visit) {
    for (EdgeNumber edge = 0; const auto [from, to] : list_.edges) {
      visit(from, edge);
      if (to != from) visit(to, edge);
      ++edge;
    }
  });
}

}  // namespace grundy
