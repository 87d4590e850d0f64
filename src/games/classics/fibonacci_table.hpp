#pragma once

#include <cstdint>
#include <deque>

#include "core/claimed_vector.hpp"
#include "core/evaluator.hpp"

namespace grundy {

/// The most that may be taken at a position of Fibonacci Nim.
inline Natural fibonacci_limit(const Position& position) {
  if (position.size() == 2) return std::min(position[0], position[1]);
  return position[0] == 0 ? 0 : position[0] - 1;
}

/// The values of Fibonacci Nim, for every heap up to some size and every limit. Time and memory go
/// as the heaps times the largest value, where the mex rule would take the cube of the heaps.
class FibonacciTable final : public Evaluator {
 public:
  explicit FibonacciTable(Budget& budget);

  std::optional<ExactValue> value(const Position& position, Effort effort) override;

 private:
  /// The heaps first..last can move to `heap` and leave there a certain value.
  struct Source {
    std::uint32_t heap;
    std::uint32_t first;
    std::uint32_t last;
  };

  /// The sources of one value, in two priority queues.
  struct Sources {
    explicit Sources(Budget& budget);
    /// The largest heap to which `from` can move. `from` must not fall between calls.
    std::optional<std::uint32_t> nearest(std::uint32_t from);

    ClaimedVector<Source> waiting;  ///< Least `first` on top.
    ClaimedVector<Source> open;     ///< Largest heap on top.
  };

  std::uint32_t heaps() const { return static_cast<std::uint32_t>(row_starts_.size() - 1); }
  void add_heap();

  Budget& budget_;
  ClaimedVector<std::uint32_t> thresholds_;  // For each heap, the least limits of value 1, 2, ...
  ClaimedVector<std::uint64_t> row_starts_;
  std::deque<Sources> sources_;  // By value.
};

}  // namespace grundy
