#pragma once

#include "questions/game_graph.hpp"
#include "report/output.hpp"

namespace grundy {

/// In Graphviz's language.
void write_dot(Output& out, const GameGraph& graph);

}  // namespace grundy
