#include "search/option_graph.hpp"

#include "grundy/error.hpp"

namespace grundy {
namespace {

void count_options(const Adjacency& lists, ClaimedVector<std::uint32_t>& counts) {
  counts.resize(lists.size());
  for (Node node = 0; node < lists.size(); ++node) {
    counts[node] = static_cast<std::uint32_t>(lists[node].size());
  }
}

}  // namespace

Adjacency::Adjacency(Budget& budget, const std::string& purpose)
    : starts_(budget, purpose), targets_(budget, purpose) {
  starts_.push_back(0);
}

void Adjacency::end_node() {
  check_size(targets_.size());
  starts_.push_back(static_cast<std::uint32_t>(targets_.size()));
}

void Adjacency::fill_with_reverse_of(const Adjacency& other) {
  fill(other.size(), [&](auto visit) {
    for (Node from = 0; from < other.size(); ++from) {
      for (const Node to : other[from]) visit(to, from);
    }
  });
}

void Adjacency::check_size(std::size_t edges) {
  if (edges > 4'000'000'000) throw OutOfReach("the graph has more than the limit of 4e9 moves");
}

void sort_acyclic_nodes(const Adjacency& lists, const Adjacency& reverse, Budget& budget,
                        ClaimedVector<Node>& order) {
  ClaimedVector<std::uint32_t> waiting_for = order.empty_twin();
  count_options(lists, waiting_for);
  for (Node node = 0; node < lists.size(); ++node) {
    if (waiting_for[node] == 0) order.push_back(node);
  }
  for (std::size_t next = 0; next < order.size(); ++next) {
    budget.tick();
    for (const Node before : reverse[order[next]]) {
      if (--waiting_for[before] == 0) order.push_back(before);
    }
  }
}

// Retrograde analysis. Positions leave the queue in order of remoteness, so a win is found by its
// quickest move and a loss by its slowest.
Remoteness::Remoteness(const Adjacency& options, Convention convention, Budget& budget)
    : moves_(budget, "the lengths of games") {
  Adjacency reverse(budget);
  reverse.fill_with_reverse_of(options);
  ClaimedVector<std::uint32_t> not_yet_won = moves_.empty_twin();
  count_options(options, not_yet_won);
  moves_.resize(options.size(), for_ever);
  ClaimedVector<Node> queue = moves_.empty_twin();
  for (Node node = 0; node < options.size(); ++node) {
    if (not_yet_won[node] != 0) continue;
    moves_[node] = convention == Convention::misere ? 1 : 0;
    queue.push_back(node);
  }
  for (std::size_t next = 0; next < queue.size(); ++next) {
    budget.tick();
    const std::uint32_t length = moves_[queue[next]];
    for (const Node before : reverse[queue[next]]) {
      if (moves_[before] != for_ever || (length % 2 == 1 && --not_yet_won[before] != 0)) continue;
      moves_[before] = length + 1;
      queue.push_back(before);
    }
  }
}

}  // namespace grundy
