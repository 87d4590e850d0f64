#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "core/sources.hpp"
#include "games/boards/grid.hpp"

namespace grundy::boards {

/// The undirected graph on which Node Kayles is played. Vertices are numbered from 0.
class KaylesGraph {
 public:
  using Node = std::uint64_t;

  /// From `grid:3x5`, `queens:8` or a file's path. Throws BadInput and OutOfReach.
  static std::unique_ptr<KaylesGraph> load(const std::string& parameter, const Sources& sources);

  virtual ~KaylesGraph() = default;

  /// The parameter, as it is written back.
  virtual std::string name() const = 0;
  virtual Node size() const = 0;
  /// For two different vertices.
  virtual bool are_adjacent(Node a, Node b) const = 0;
  /// Perhaps with repeats, and with the vertex itself.
  virtual std::vector<Node> neighbours(Node node) const = 0;

  /// Throws BadInput.
  virtual Node called(std::string_view word) const = 0;
  virtual std::string name_of(Node node) const = 0;

  /// The board whose cells are the vertices, if there is one. Its symmetries are the graph's.
  virtual const Grid* grid() const { return nullptr; }
  /// Whether cells are adjacent as queens attack, and not side by side.
  virtual bool is_queens() const { return false; }
};

}  // namespace grundy::boards
