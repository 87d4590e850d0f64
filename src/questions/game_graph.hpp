#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/solver.hpp"

namespace grundy {

/// Every sum that one can reach, with its moves. The first is the sum itself.
struct GameGraph {
  struct Arc {
    std::size_t to;
    bool wins;
  };

  struct Vertex {
    std::string name;
    Winner winner;
    std::optional<GeneralValue> value;  ///< In normal play.
    std::vector<Arc> arcs;              ///< One to each distinct option.
  };

  Convention convention;
  std::vector<Vertex> vertices;
};

/// Throws OutOfReach past 2,000 positions or 20,000 moves, which no picture could show.
GameGraph game_graph(Solver& solver, const Sum& sum);

}  // namespace grundy
