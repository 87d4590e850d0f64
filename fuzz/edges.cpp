// The input is an edge list.

#include "core/text.hpp"
#include "games/edge_list.hpp"
#include "harness.hpp"

namespace grundy::fuzz {
namespace {

Sources sources_of(std::string_view text, bool edge_counts, Budget& budget) {
  return {.budget = budget,
          .read_file = [text](const std::string&, Budget&) { return std::string(text); },
          .edge_counts = edge_counts};
}

struct Reading {
  std::vector<std::string> names;
  std::vector<std::pair<Vertex, Vertex>> edges;
  std::optional<Refusal> refusal;

  friend bool operator==(const Reading&, const Reading&) = default;
};

Reading reading_of(std::string_view text, bool edge_counts) {
  Budget budget(small_limits());
  Reading reading;
  reading.refusal = attempt(budget, [&] {
    const EdgeList list("g", sources_of(text, edge_counts, budget));
    for (Vertex v = 0; v < list.names.size(); ++v) reading.names.emplace_back(list.names[v]);
    for (const auto [from, to] : list.edges) reading.edges.emplace_back(from, to);
  });
  return reading;
}

// Each game that reads edge lists, on the first vertex and the last.
void play_on(std::string_view text, bool edge_counts, std::size_t vertices) {
  Budget budget(small_limits());
  Catalogue catalogue(sources_of(text, edge_counts, budget));
  for (const std::string_view notation : {"graph:g", "hackenbush:g", "node-kayles:g"}) {
    const Game* game = nullptr;
    if (attempt(budget, [&] { game = &catalogue.game(notation); })) continue;
    const Convention convention = text.size() % 4 == 0 ? Convention::misere : Convention::normal;
    check_sum({{game, {0}}, {game, {vertices - 1}, 1 + text.size() % 3}}, convention, catalogue,
              budget);
  }
}

}  // namespace

void fuzz_edges(std::string_view input) {
  for (const bool edge_counts : {false, true}) {
    const Reading plain = reading_of(input, edge_counts);
    if (const std::optional<std::string> saved = as_saved_on_windows(input)) {
      require(reading_of(*saved, edge_counts) == plain, "CRLF and a BOM change no graph", input);
    }
    if (plain.refusal) continue;
    require(!plain.names.empty(), "a graph has a vertex", input);
    play_on(input, edge_counts, plain.names.size());
  }
}

}  // namespace grundy::fuzz
