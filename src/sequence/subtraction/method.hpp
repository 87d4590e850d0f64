#pragma once

namespace grundy::subtraction {

enum class Method { sliding_counts, one_hot, sieve };

/// What the time for a run of heaps depends on: how many there are of each.
struct Workload {
  double heaps;
  double ranges;
  double amounts;
  double amounts_within_block;  ///< Those that one-hot codes must follow heap by heap.
  double amounts_within_tile;   ///< Those that the sieve pushes all at once.
  double values;                ///< The different values so far.
};

struct Choice {
  Method method;
  double cost;  ///< About how many nanoseconds one thread needs.
};

/// The quickest of the methods that can hold the values.
Choice quickest_method(const Workload& work);

double sliding_counts_cost(double heaps, double ranges);

}  // namespace grundy::subtraction
