// Node Kayles, and Arc Kayles as Node Kayles on the edges. Mirroring decides some boards at any
// size, and the pruned search does the rest.

#include <algorithm>
#include <utility>

#include "core/arithmetic.hpp"
#include "core/position_notation.hpp"
#include "core/text.hpp"
#include "games/boards/kayles_evaluator.hpp"
#include "games/family.hpp"
#include "grundy/error.hpp"

namespace grundy {
namespace boards {
namespace {

class NodeKayles final : public Game,
                         public ClosedForm,
                         public Symmetry,
                         public Drawable,
                         public Illustrated,
                         public Teachable,
                         public FastMethod {
 public:
  NodeKayles(const std::string& family, std::unique_ptr<KaylesGraph> graph, const Budget& budget)
      : Game(family + ':' + graph->name(), {.noun = "graph", .shape = Shape::none, .arity = 0}),
        graph_(std::move(graph)),
        budget_(budget) {}

  Sum read(std::string_view text) const override {
    Sum sum;
    std::string list;
    for (std::string_view word : split_words(text)) {
      list += word.starts_with('\'') ? take_shell_word(word) : std::string(word);
      if (!list.ends_with(',')) sum.push_back(read_component(std::exchange(list, "")));
    }
    if (!list.empty()) sum.push_back(read_component(list));
    if (sum.empty()) sum.push_back({this, {}});
    return sum;
  }

  std::string write(const Position& position) const override {
    if (position.empty()) return "start";
    std::vector<std::string> names;
    const bool lists_free = KaylesGraph::lists_free_nodes(position);
    for (const Natural& node : std::span(position).subspan(lists_free ? 1 : 0))
      names.push_back(graph_->name_of(node.word()));
    // The semicolon keeps a name's own @ from being read as a number of copies.
    const bool needs_end = !names.empty() && names.back().find('@') != std::string::npos;
    return shell_word(std::string(lists_free ? only : after) + joined(names, ",") +
                      (needs_end ? ";" : ""));
  }

  std::string describe(const Position& /*from*/, const Move& move,
                       std::string_view subject) const override {
    return fmt::format("choose {} in {}", move.label, subject);
  }

  std::optional<Diagram> diagram(const Position& position, const Move* highlighted) const override {
    if (graph_->grid() == nullptr) return std::nullopt;
    const Position& next = highlighted != nullptr ? highlighted->leaves[0].position : position;
    const FreeNodes before(*graph_, position);
    const FreeNodes later(*graph_, next);
    return graph_->grid()->diagram([&](unsigned row, unsigned column) {
      const Node node = row * graph_->grid()->columns.word() + column;
      if (highlighted != nullptr && highlighted->label == graph_->name_of(node))
        return Diagram::chosen;
      if (KaylesGraph::has_chosen(next, node)) return 'o';
      return later.contains(node) ? '.' : before.contains(node) ? 'x' : '-';
    });
  }

  std::optional<Sketch> sketch(const Position& /*start*/, const Position& position,
                               const Move* move) const override {
    const Position next = position_after(position, move);
    std::optional<Sketch> drawn = graph_->is_queens() ? sketch_queens(next) : graph_->sketch(next);
    if (!drawn || move == nullptr) return drawn;
    drawn->clicks = {graph_->cell_of(graph_->called(move->label))};
    if (graph_->is_queens()) drawn->words = "put a queen at " + move->label;
    return drawn;
  }

  bool is_mirrored(const Position& position) const override {
    return winner(position) == Winner::second;
  }

  bool moves(const Position& position, const MoveVisitor& visit) const override {
    const FreeNodes free(*graph_, position);
    std::uint64_t tried = 0;
    for (Node node = 0; node < graph_->size(); node = free.next_candidate(node)) {
      if (++tried % 65536 == 0) budget_.check();  // Many queens may leave few cells free.
      if (free.contains(node) && !visit(choice(position, node))) return false;
    }
    return true;
  }

  Position canonical(Position position) const override {
    const Grid* const grid = graph_->grid();
    if (grid == nullptr) return position;
    Position least = position;
    for (unsigned symmetry = 1; symmetry < grid->symmetries(); ++symmetry) {
      Position image = position;
      const auto nodes = std::span(image).subspan(KaylesGraph::lists_free_nodes(image) ? 1 : 0);
      for (Natural& node : nodes) node = grid->image(node, symmetry);
      std::ranges::sort(nodes);
      if (image < least) least = std::move(image);
    }
    return least;
  }

  std::optional<Sum> parts(const Position& position) const override {
    if (graph_->size() > KaylesGraph::most_nodes_split) return std::nullopt;
    Sum sum;
    for (const std::vector<Node>& nodes : graph_->connected_parts(position)) {
      Position part{KaylesGraph::only_these};
      part.insert(part.end(), nodes.begin(), nodes.end());
      sum.push_back({this, canonical(std::move(part))});
    }
    return sum;
  }

  std::optional<Winner> winner(const Position& position) const override {
    const Grid* const grid = graph_->grid();
    if (grid == nullptr || grid->rows.is_odd() != grid->columns.is_odd()) return std::nullopt;
    if (KaylesGraph::lists_free_nodes(position) || !grid->is_same_after_half_turn(position))
      return std::nullopt;
    const bool has_centre = grid->rows.is_odd();
    if (has_centre && FreeNodes(*graph_, position).contains(centre())) return Winner::first;
    // A queen attacks its own image, unless one on the centre has cleared those lines.
    const bool centre_is_chosen = position.size() % 2 == 1;
    if (graph_->is_queens() && !centre_is_chosen) return std::nullopt;
    return Winner::second;
  }

  // Only for graphs whose other moves are beyond the evaluator.
  bool moves_to(const Position& position, const Natural& target, MoveTally& tally) const override {
    if (target == 0 && winner(position) == Winner::first) tally.list(choice(position, centre()));
    tally.give_up_count();
    return true;
  }

  std::unique_ptr<Evaluator> evaluator(Budget& budget) const override {
    return make_kayles_evaluator(*graph_, budget);
  }

  std::string argument(const Position& position) const override {
    const std::optional<Winner> known = winner(position);
    if (!known) return "";
    return known == Winner::first
               ? "The first player chooses the centre, and then answers each choice with its image "
                 "after a half turn."
               : "The board looks the same after a half turn, and no free cell is adjacent to its "
                 "image. So the second player answers each choice with its image.";
  }

 private:
  using Node = KaylesGraph::Node;
  static constexpr std::string_view after = "after:";
  static constexpr std::string_view only = "only:";

  Node centre() const { return graph_->size() / 2; }

  std::optional<Sketch> sketch_queens(const Position& position) const {
    const FreeNodes free(*graph_, position);
    const Natural& side = graph_->grid()->rows;
    std::optional<Sketch> drawn =
        sketch_grid(side, side, [&](unsigned row, unsigned column) -> Figure::Cell {
          const Node node = row * side.word() + column;
          if (KaylesGraph::has_chosen(position, node)) return {"queen"};
          return {free.contains(node) ? "free" : "attacked"};
        });
    if (drawn)
      drawn->figure.rules =
          "Put a queen on a cell that shares no row, column or diagonal with another queen.";
    return drawn;
  }

  Move choice(Position position, Node node) const {
    if (KaylesGraph::lists_free_nodes(position)) {
      std::erase(position, node);
      for (const Node other : graph_->neighbours(node)) std::erase(position, other);
    } else {
      position.emplace(std::ranges::upper_bound(position, Natural(node)), node);
    }
    Move move = leaving(std::move(position));
    move.label = graph_->name_of(node);
    return move;
  }

  Component read_component(std::string_view word) const {
    const std::string_view whole = word;
    std::string_view tail = word.substr(std::min(word.rfind('@'), word.size()));
    if (tail.find_first_of(",;") != tail.npos) tail = "";
    word.remove_suffix(tail.size());
    Component component{this, {}, take_copies(tail)};
    if (lowercase(word) == "start") return component;
    const bool lists_free = lowercase(word).starts_with(only);
    if (!lists_free && !lowercase(word).starts_with(after)) {
      throw BadInput(
          fmt::format("{} is no position of {}; write nothing or start for the whole graph, or the "
                      "{} chosen so far as in after:{}",
                      in_quotes(whole), name().substr(0, name().find(':')), graph_->nodes_noun(),
                      graph_->size() > 0 ? shell_word(graph_->name_of(0)) : "a"));
    }
    const std::vector<std::string_view> names = split_words(word.substr(word.find(':') + 1), ",;");
    if (graph_->grid() != nullptr) graph_->grid()->require_listable(names.size());
    if (lists_free) {
      for (const std::string_view name : names)
        component.position.emplace_back(graph_->called(name));
      sort_distinct(component.position);
      component.position.emplace(component.position.begin(), KaylesGraph::only_these);
      return component;
    }
    FreeNodes free(*graph_, {});
    for (const std::string_view name : names) {
      const Node node = graph_->called(name);
      if (!free.contains(node)) {
        throw BadInput(
            fmt::format("{} chooses {}, which an earlier choice has removed; leave one out",
                        in_quotes(whole), in_quotes(name)));
      }
      free.choose(node);
      component.position.emplace_back(node);
    }
    std::ranges::sort(component.position);
    return component;
  }

  std::unique_ptr<KaylesGraph> graph_;
  const Budget& budget_;
};

}  // namespace
}  // namespace boards

Family node_kayles_family() {
  return {
      .name = "node-kayles",
      .parameter = "FILE",
      .summary = "remove a vertex of a graph with its neighbours",
      .rules =
          "Choose a vertex, and remove it with its neighbours. FILE has an edge u v, or a lone "
          "vertex, on each line. In its place, grid:3x5 is a board of cells that touch by their "
          "sides, and queens:8 one of cells that queens attack.",
      .position =
          "None, or start, for the whole graph. In play, the vertices chosen so far, as in "
          "after:a,b; on a board by row and column, as in after:r1c1,r2c3. only:a,b lists those "
          "that are left.",
      .move_order = "By vertex: as they first appear in the file, or row by row.",
      .method =
          "Winner by mirroring for odd queens and for grids whose sides have one parity, at any "
          "size. Otherwise pruned search, for graphs of 4096 vertices, in which isomorphic parts "
          "are shared.",
      .example = "node-kayles:queens:5",
      .other_names = {"non-attacking queens", "independent set game"},
      .load = [](const std::string& parameter, const Sources& sources) {
        return std::make_unique<boards::NodeKayles>(
            "node-kayles", boards::KaylesGraph::load(parameter, sources), sources.budget);
      }};
}

Family arc_kayles_family() {
  return {
      .name = "arc-kayles",
      .parameter = "FILE",
      .summary = "remove an edge of a graph with its two ends",
      .rules =
          "Choose an edge, and remove its two ends with all their edges. The graph is given as for "
          "node-kayles. On a grid it is the game of cram.",
      .position =
          "None, or start, for the whole graph. In play, the edges chosen so far, as in "
          "after:a-b,c-d. only:a-b,b-c lists those that are left.",
      .move_order = "By the edge's first vertex, and then by its second.",
      .method = "Pruned search, for graphs of 4096 edges, in which isomorphic parts are shared.",
      .example = "arc-kayles:grid:3x4",
      .other_names = {"matching game"},
      .load = [](const std::string& parameter, const Sources& sources) {
        using boards::KaylesGraph;
        return std::make_unique<boards::NodeKayles>(
            "arc-kayles",
            KaylesGraph::of_edges(KaylesGraph::load(parameter, sources), sources.budget),
            sources.budget);
      }};
}

}  // namespace grundy
