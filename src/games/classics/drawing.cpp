#include "games/classics/drawing.hpp"

#include <numeric>

#include "grundy/error.hpp"

namespace grundy {

Drawing::Drawing(const std::string& path, const Sources& sources)
    : list_(path, sources),
      starts_(sources.budget, "the graph's edges"),
      incident_(sources.budget, "the graph's edges") {
  if (list_.edges.size() > INT32_MAX) throw OutOfReach("Hackenbush takes under 2^31 edges");
  starts_.resize(names().size() + std::size_t{1});
  for (const auto [from, to] : list_.edges) {
    ++starts_[from];
    if (to != from) ++starts_[to];
  }
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  incident_.resize(starts_.back());
  for (auto edge = static_cast<EdgeNumber>(list_.edges.size()); edge-- > 0;) {
    const auto [from, to] = list_.edges[edge];
    incident_[--starts_[from]] = edge;
    if (to != from) incident_[--starts_[to]] = edge;
  }
}

}  // namespace grundy
