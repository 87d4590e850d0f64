#pragma once

#include <cstdint>
#include <span>

#include "core/claimed_vector.hpp"
#include "grundy/answers.hpp"

namespace grundy {

using Node = std::uint32_t;

/// A list of nodes for each of the nodes 0, 1, 2, ...
class Adjacency {
 public:
  explicit Adjacency(Budget& budget, const std::string& purpose = "the graph of moves");

  Node size() const { return static_cast<Node>(starts_.size() - 1); }
  std::size_t edge_count() const { return targets_.size(); }
  std::span<const Node> operator[](Node node) const {
    return {targets_.data() + starts_[node], targets_.data() + starts_[node + 1]};
  }

  /// Adds to the list of node size().
  void add_edge(Node target) { targets_.push_back(target); }
  /// Ends that list. Throws OutOfReach past 2^32 edges.
  void end_node();

  /// Fills an empty adjacency from edges in any order, and keeps their order within each list.
  /// `for_each_edge(visit)` calls visit(from, to), and runs twice.
  template <class ForEachEdge>
  void fill(Node nodes, ForEachEdge for_each_edge) {
    starts_.resize(std::size_t{nodes} + 2);
    std::size_t edges = 0;
    for_each_edge([&](Node from, Node /*to*/) { ++starts_[std::size_t{from} + 2], ++edges; });
    check_size(edges);
    targets_.resize(edges);
    for (std::size_t i = 2; i < starts_.size(); ++i) starts_[i] += starts_[i - 1];
    for_each_edge([&](Node from, Node to) { targets_[starts_[std::size_t{from} + 1]++] = to; });
    starts_.pop_back();
  }

  void fill_with_reverse_of(const Adjacency& other);

 private:
  static void check_size(std::size_t edges);

  ClaimedVector<std::uint32_t> starts_;
  ClaimedVector<Node> targets_;
};

/// A game laid out in full. The first nodes are positions, which list their options. The rest are
/// sums, which list their parts (all positions) and add a constant to their XOR.
struct OptionGraph {
  explicit OptionGraph(Budget& budget) : lists(budget), constants(budget, "the graph of moves") {}

  Node positions() const { return lists.size() - static_cast<Node>(constants.size()); }
  bool is_sum(Node node) const { return node >= positions(); }

  Adjacency lists;
  ClaimedVector<std::uint32_t> constants;
};

/// The nodes that reach no cycle, each after all that it lists.
void sort_acyclic_nodes(const Adjacency& lists, const Adjacency& reverse, Budget& budget,
                        ClaimedVector<Node>& order);

/// How long each game lasts, when the winner hurries and the loser delays. Takes linear time.
class Remoteness {
 public:
  /// Moves in a drawn game.
  static constexpr std::uint32_t for_ever = UINT32_MAX;

  /// In misère play a finished game counts as 1, so that an odd number is always a win.
  Remoteness(const Adjacency& options, Convention convention, Budget& budget);

  std::uint32_t operator[](Node position) const { return moves_[position]; }

 private:
  ClaimedVector<std::uint32_t> moves_;
};

}  // namespace grundy
