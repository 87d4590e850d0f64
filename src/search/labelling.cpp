#include "search/labelling.hpp"

#include <algorithm>

#include "search/word_map.hpp"

namespace grundy {

/// Labels, a stage at a time, all the positions that the earlier stages allow. A position is looked
/// at again only when one of its options gets a value, or an exit.
class Labelling::Stages {
 public:
  Stages(Labelling& labelling, const Adjacency& reverse, Budget& budget)
      : graph_(labelling.graph_),
        labels_(labelling.labels_),
        reverse_(reverse),
        budget_(budget),
        states_(budget, "the labels of a graph with cycles"),
        large_exits_(budget, "the labels of a graph with cycles"),
        awake_(budget, "the labels of a graph with cycles"),
        ready_(awake_.empty_twin()) {
    states_.resize(labels_.size());
    for (Node node = 0; node < labels_.size(); ++node) {
      if (!is_labelled(node)) start(node);
    }
  }

  void run() {
    std::uint64_t labelled = 0;
    for (std::uint32_t stage = 1; !awake_.empty(); ++stage) {
      for (const Node position : awake_) {
        budget_.tick();
        states_[position].is_awake = false;
        if (can_be_labelled(position)) ready_.push_back(position);
      }
      awake_.clear();
      for (const Node position : ready_) labels_[position] = {states_[position].mex, stage};
      for (const Node position : ready_) {
        if (++labelled % 4096 == 0) budget_.report({"positions labelled", labelled});
        announce(position);
      }
      ready_.clear();
    }
  }

 private:
  struct State {
    // Of a position.
    std::uint32_t small_exits = 0;  // Bit v: some labelled option has the value v.
    std::uint32_t mex = 0;
    std::uint32_t options_passed = 0;  // These are labelled, or can return to `mex`.
    bool is_awake = false;
  };

  /// What is known of an option that has no value yet.
  struct OpenParts {
    std::uint32_t count = 0;
    Node last = 0;
    std::uint32_t rest = 0;  // The XOR of the labelled parts.
  };

  bool is_labelled(Node node) const { return labels_[node].value != none; }

  void start(Node node) {
    if (graph_.is_sum(node)) return;
    for (const Node option : graph_.lists[node]) {
      if (is_labelled(option)) add_exit(node, labels_[option].value);
    }
    wake(node);
  }

  bool has_exit(Node position, std::uint32_t value) const {
    if (value < 32) return (states_[position].small_exits >> value & 1) != 0;
    return large_exits_.find(std::uint64_t{position} << 32 | value) != nullptr;
  }

  bool add_exit(Node position, std::uint32_t value) {
    if (has_exit(position, value)) return false;
    if (value < 32) {
      states_[position].small_exits |= 1U << value;
    } else {
      large_exits_.set(std::uint64_t{position} << 32 | value, 0);
    }
    return true;
  }

  OpenParts open_parts(Node option) const {
    if (!graph_.is_sum(option)) return {.count = 1, .last = option};
    OpenParts open{.rest = graph_.constants[option - graph_.positions()]};
    for (const Node part : graph_.lists[option]) {
      if (is_labelled(part)) {
        open.rest ^= labels_[part].value;
      } else {
        open = {open.count + 1, part, open.rest};
      }
    }
    return open;
  }

  bool can_be_labelled(Node position) {
    State& state = states_[position];
    while (has_exit(position, state.mex)) state = {state.small_exits, state.mex + 1};
    for (const Node option : graph_.lists[position].subspan(state.options_passed)) {
      if (!is_labelled(option)) {
        const OpenParts open = open_parts(option);
        if (open.count > 1 || !has_exit(open.last, state.mex ^ open.rest)) return false;
      }
      ++state.options_passed;
    }
    return true;
  }

  void wake(Node position) {
    if (is_labelled(position) || std::exchange(states_[position].is_awake, true)) return;
    awake_.push_back(position);
  }

  void wake_all_before(Node node) {
    for (const Node before : reverse_[node]) {
      if (!graph_.is_sum(before)) {
        wake(before);
        continue;
      }
      for (const Node position : reverse_[before]) wake(position);
    }
  }

  // Recurses once at most, since no sum lists a sum.
  void announce(Node node) {
    const Label label = labels_[node];
    for (const Node before : reverse_[node]) {
      if (is_labelled(before)) continue;
      if (!graph_.is_sum(before)) {
        wake(before);
        if (add_exit(before, label.value)) wake_all_before(before);
      } else if (const OpenParts open = open_parts(before); open.count == 0) {
        labels_[before] = {open.rest, label.rank};
        announce(before);
      } else if (open.count == 1) {
        wake_all_before(before);
      }
    }
  }

  const OptionGraph& graph_;
  ClaimedVector<Label>& labels_;
  const Adjacency& reverse_;
  Budget& budget_;
  ClaimedVector<State> states_;
  WordMap large_exits_;
  ClaimedVector<Node> awake_;
  ClaimedVector<Node> ready_;
};

Labelling::Labelling(const OptionGraph& graph, Budget& budget)
    : graph_(graph), labels_(budget, "the values of the graph") {
  labels_.resize(graph.lists.size());
  Adjacency reverse(budget);
  reverse.fill_with_reverse_of(graph.lists);
  if (!label_acyclic_nodes(reverse, budget)) Stages(*this, reverse, budget).run();
}

bool Labelling::label_acyclic_nodes(const Adjacency& reverse, Budget& budget) {
  ClaimedVector<Node> order(budget, "the values of the graph");
  sort_acyclic_nodes(graph_.lists, reverse, budget, order);
  ClaimedVector<Node> reached_by = order.empty_twin();
  for (const Node node : order) {
    budget.tick();
    const std::span<const Node> list = graph_.lists[node];
    std::uint32_t value = 0;
    if (graph_.is_sum(node)) {
      value = graph_.constants[node - graph_.positions()];
      for (const Node part : list) value ^= labels_[part].value;
    } else {
      reached_by.resize(std::max(reached_by.size(), list.size() + 1), none);
      for (const Node option : list) {
        if (labels_[option].value < list.size()) reached_by[labels_[option].value] = node;
      }
      while (reached_by[value] == node) ++value;
    }
    labels_[node] = {value, 0};
  }
  return order.size() == labels_.size();
}

GeneralValue Labelling::general_value(Node position) const {
  if (value(position) != none) return GeneralValue::finite(value(position));
  std::vector<Natural> exits;
  for (const Node option : graph_.lists[position]) {
    if (value(option) != none) exits.emplace_back(value(option));
  }
  return GeneralValue::endless(std::move(exits));
}

}  // namespace grundy
