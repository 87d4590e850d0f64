// The value of a position, by the two principles of Winning Ways, chapter 7.
//
// Fusion: the vertices of a cycle may be fused into one, so an edge on a cycle is a loop, of value
// 1. Colon: the branches at a vertex may be replaced by one stalk as long as the XOR of their
// values, so a bridge that carries the value v has the value v + 1.

#include "games/classics/bush.hpp"

namespace grundy {

Bush::Bush(const Drawing& drawing, Budget& budget)
    : drawing_(drawing),
      budget_(budget),
      nodes_(budget, "the search of the graph"),
      back_edges_(budget, "the search of the graph"),
      node_of_(budget, "the search of the graph"),
      is_cut_(budget, "the search of the graph"),
      cut_edges_(budget, "the search of the graph") {
  node_of_.resize(drawing.names().size(), none);
  is_cut_.resize(drawing.edges().size());
}

void Bush::grow(const Position& position) {
  for (const Node& node : nodes_) node_of_[node.vertex] = none;
  for (const EdgeNumber edge : cut_edges_) is_cut_[edge] = false;
  nodes_.clear();
  back_edges_.clear();
  cut_edges_.clear();
  for (const Natural& edge : cuts_of(position)) {
    cut_edges_.push_back(static_cast<EdgeNumber>(edge.word()));
    is_cut_[edge.word()] = true;
  }
  search(ground_of(position));

  for (const BackEdge& back : back_edges_) {
    nodes_[back.node].value ^= 1;
    ++nodes_[back.node].covers;
    --nodes_[back.ancestor].covers;
  }
  for (std::size_t i = nodes_.size(); i-- > 1;) {
    const Node& node = nodes_[i];
    nodes_[node.parent].covers += node.covers;
    nodes_[node.parent].value ^= node.covers == 0 ? node.value + 1 : node.value ^ 1;
  }
}

void Bush::search(Vertex ground) {
  nodes_.push_back({ground, none, none});
  node_of_[ground] = 0;
  for (std::uint32_t at = 0; at != none;) {
    budget_.tick();
    Node& node = nodes_[at];
    const std::span<const EdgeNumber> edges = drawing_.edges_at(node.vertex);
    if (node.next_edge == edges.size()) {
      at = node.parent;
      continue;
    }
    const EdgeNumber edge = edges[node.next_edge++];
    if (is_cut_[edge] || edge == node.edge) continue;
    const Vertex end = drawing_.other_end(edge, node.vertex);
    if (node_of_[end] == none) {
      nodes_.push_back({end, at, edge});
      at = node_of_[end] = static_cast<std::uint32_t>(nodes_.size() - 1);
    } else if (node_of_[end] <= at) {
      back_edges_.push_back({edge, at, node_of_[end]});
    }
  }
}

}  // namespace grundy
