#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/key_index.hpp"
#include "core/sources.hpp"
#include "core/sum.hpp"

namespace grundy {

/// Vertices are numbered from 0 as their names first appear.
using Vertex = std::uint32_t;

struct Edge {
  Vertex from;
  Vertex to;
};

/// The names of a graph's vertices, and their notation.
class VertexNames {
 public:
  VertexNames(std::string path, Budget& budget)
      : path_(std::move(path)), names_(budget, "the graph's vertices") {}

  std::uint32_t size() const { return names_.size(); }
  std::string_view operator[](Vertex vertex) const { return names_[vertex]; }
  Vertex add(std::string_view name) { return names_.insert(name); }

  std::optional<Vertex> find(std::string_view name) const { return names_.find(name); }
  /// Throws BadInput.
  Vertex called(std::string_view name) const;

  /// One word, safe in a shell, that `read` takes back.
  std::string write(Vertex vertex) const;

  /// `a b,c d@3`: each name is a position of one number, its vertex.
  Sum read(const Game& game, std::string_view text) const;

  /// The positions in the text, each with its copies. A name may hold quotes or an @ of its own, so
  /// a word is taken as literally as `is_position` allows.
  static std::vector<std::pair<std::string, Natural>> split(
      std::string_view text, const std::function<bool(std::string_view)>& is_position);

 private:
  std::string path_;
  KeyIndex names_;
};

/// A file with an edge `u v`, or a lone vertex, on each line.
struct EdgeList {
  /// Throws BadInput, with the line at fault.
  EdgeList(const std::string& path, const Sources& sources);

  VertexNames names;
  ClaimedVector<Edge> edges;  ///< In the file's order, with its repeats and loops.
};

}  // namespace grundy
