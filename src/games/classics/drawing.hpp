#pragma once

#include <cstdint>
#include <span>

#include "games/edge_list.hpp"
#include "search/option_graph.hpp"

namespace grundy {

/// Edges are numbered from 0 in the file's order.
using EdgeNumber = std::uint32_t;

/// A graph of Hackenbush, with the edges at each vertex.
class Drawing {
 public:
  Drawing(const std::string& path, const Sources& sources);

  const VertexNames& names() const { return list_.names; }
  std::span<const Edge> edges() const { return list_.edges; }

  /// Ascending. A loop stands once.
  std::span<const EdgeNumber> edges_at(Vertex vertex) const { return incident_[vertex]; }
  Vertex other_end(EdgeNumber edge, Vertex end) const {
    return list_.edges[edge].from ^ list_.edges[edge].to ^ end;
  }

 private:
  EdgeList list_;
  Adjacency incident_;
};

/// A position of Hackenbush is its ground vertex, and then the edges that were cut, in order.
inline Vertex ground_of(const Position& position) {
  return static_cast<Vertex>(position[0].word());
}
inline std::span<const Natural> cuts_of(const Position& position) {
  return std::span(position).subspan(1);
}

}  // namespace grundy
