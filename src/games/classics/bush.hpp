#pragma once

#include <cstdint>

#include "games/classics/drawing.hpp"

namespace grundy {

struct ValuedCut {
  EdgeNumber edge;
  std::uint32_t value;  ///< Of what is left.
};

/// What stands on the ground at one position of Hackenbush, as a tree of depth-first search. The
/// work at each position goes as the edges that stand there, not as the whole file.
class Bush {
 public:
  Bush(const Drawing& drawing, Budget& budget);

  /// Makes this the bush of a position.
  void grow(const Position& position);

  std::uint32_t value() const { return nodes_[0].value; }

  /// Every edge that stands, ascending, with the value that its cut leaves.
  void value_cuts(ClaimedVector<ValuedCut>& cuts);

 private:
  static constexpr std::uint32_t none = UINT32_MAX;

  /// A vertex and the tree edge that holds it up. Nodes are numbered in the order of discovery.
  struct Node {
    Vertex vertex;
    std::uint32_t parent;
    EdgeNumber edge;
    std::uint32_t next_edge = 0;  ///< During the search: how many of its edges are done.
    /// The back edges that close a cycle through the tree edge; none if it is a bridge.
    std::uint32_t covers = 0;
    /// The value of the subtree, with every cycle through the tree edge fused.
    std::uint32_t value = 0;
  };

  /// An edge outside the tree. `ancestor` is nearer the ground, or the same node for a loop.
  struct BackEdge {
    EdgeNumber edge;
    std::uint32_t node;
    std::uint32_t ancestor;
  };

  class CutValuer;

  void search(Vertex ground);

  const Drawing& drawing_;
  Budget& budget_;
  ClaimedVector<Node> nodes_;
  ClaimedVector<BackEdge> back_edges_;
  ClaimedVector<std::uint32_t> node_of_;  // By vertex.
  ClaimedVector<bool> is_cut_;            // By edge.
  ClaimedVector<EdgeNumber> cut_edges_;
};

}  // namespace grundy
