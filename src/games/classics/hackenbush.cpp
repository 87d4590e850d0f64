// Green Hackenbush on any graph. bush.cpp finds a position's value, and bush_cuts.cpp those of all
// its options.

#include <algorithm>
#include <boost/unordered/unordered_flat_set.hpp>
#include <map>

#include "core/arithmetic.hpp"
#include "core/illustration.hpp"
#include "core/text.hpp"
#include "games/classics/bush.hpp"
#include "games/family.hpp"
#include "grundy/error.hpp"

namespace grundy {
namespace {

/// Which edges a position has cut, and the moves that cut one more.
class CutEdges {
 public:
  CutEdges(const Drawing& drawing, const Position& position) : position_(position) {
    for (const Natural& edge : cuts_of(position)) edges_.insert(edge.word());
    const std::span<const EdgeNumber> on_ground = drawing.edges_at(ground_of(position));
    const auto stands = [&](EdgeNumber edge) { return !contains(edge); };
    if (std::ranges::count_if(on_ground, stands) == 1)
      last_on_ground_ = *std::ranges::find_if(on_ground, stands);
  }

  bool contains(EdgeNumber edge) const { return edges_.contains(edge); }

  Move cutting(const Game& game, EdgeNumber edge) const {
    Move move{.label = std::to_string(edge + 1)};
    if (edge == last_on_ground_) return move;
    move.leaves.push_back({&game, position_});
    move.leaves[0].position.emplace_back(edge);
    return move;
  }

 private:
  const Position& position_;
  boost::unordered_flat_set<std::uint64_t> edges_;
  std::optional<EdgeNumber> last_on_ground_;
};

/// Keeps the values of all options of one position, since they are asked for one after another.
class BushEvaluator final : public Evaluator {
 public:
  BushEvaluator(const Drawing& drawing, Budget& budget)
      : drawing_(drawing),
        bush_(drawing, budget),
        claim_(budget, "the values of Hackenbush"),
        cuts_(budget, "the graph's cuts") {}

  std::optional<ExactValue> value(const Position& position, Effort /*effort*/) override {
    return ExactValue{value_of(position), Basis::theorem};
  }

  bool moves_to(const Component& from, const Natural& target, MoveTally& tally) override {
    value_cuts(from.position);
    const CutEdges cut(drawing_, from.position);
    for (const ValuedCut& option : cuts_) {
      if (option.value == target) tally.add([&] { return cut.cutting(*from.game, option.edge); });
    }
    return true;
  }

 private:
  std::uint32_t value_of(const Position& position) {
    if (const auto known = values_.find(position); known != values_.end()) return known->second;
    const Position parent(position.begin(), position.end() - 1);
    if (!parent.empty() && (parent == cuts_are_of_ || values_.contains(parent))) {
      value_cuts(parent);
      const auto cut =
          std::ranges::lower_bound(cuts_, position.back().word(), {}, &ValuedCut::edge);
      if (cut != cuts_.end() && cut->edge == position.back()) return cut->value;
    }
    grow(position);
    return bush_.value();
  }

  void grow(const Position& position) {
    bush_.grow(position);
    constexpr std::uint64_t bytes_per_entry = 96;
    if (!values_.contains(position))
      claim_.grow(bytes_per_entry + sizeof(Natural) * position.size());
    values_[position] = bush_.value();
  }

  void value_cuts(const Position& position) {
    if (position == cuts_are_of_) return;
    cuts_are_of_.clear();
    grow(position);
    bush_.value_cuts(cuts_);
    cuts_are_of_ = position;
  }

  const Drawing& drawing_;
  Bush bush_;
  MemoryClaim claim_;
  std::map<Position, std::uint32_t> values_;
  Position cuts_are_of_;
  ClaimedVector<ValuedCut> cuts_;
};

class Hackenbush final : public Game,
                         public ClosedForm,
                         public Symmetry,
                         public Illustrated,
                         public FastMethod {
 public:
  Hackenbush(const std::string& path, const Sources& sources)
      : Game("hackenbush:" + path, {.noun = "drawing", .shape = Shape::none, .arity = 0}),
        drawing_(path, sources),
        budget_(sources.budget) {}

  Sum read(std::string_view text) const override {
    Sum sum;
    const auto is_position = [&](std::string_view word) {
      return names().find(word) ||
             (has_cuts(word) && names().find(word.substr(0, word.rfind('/'))));
    };
    for (auto& [position, copies] : VertexNames::split(text, is_position)) {
      sum.push_back({this, read_position(position), std::move(copies)});
    }
    return sum;
  }

  std::string write(const Position& position) const override {
    std::string ground = names().write(ground_of(position));
    if (position.size() == 1) return ground;
    std::string cuts;
    for (const Natural& edge : cuts_of(position)) {
      cuts += fmt::format("{}{}", cuts.empty() ? "" : ":", edge + 1);
    }
    // A leading zero keeps it apart from a vertex of just this name.
    while (names().find(fmt::format("{}/{}", names()[ground_of(position)], cuts)))
      cuts.insert(0, "0");
    return ground + '/' + cuts;
  }

  std::string describe(const Position& /*from*/, const Move& move,
                       std::string_view subject) const override {
    const Edge edge = drawing_.edges()[std::stoul(move.label) - 1];
    return fmt::format("cut edge {} of {}, from {} to {}", move.label, subject,
                       shell_word(names()[edge.from]), shell_word(names()[edge.to]));
  }

  std::optional<Sketch> sketch(const Position& /*start*/, const Position& position,
                               const Move* move) const override {
    if (!fits_a_sketch(names().size(), drawing_.edges().size())) return std::nullopt;
    Sketch drawn{{.shape = "graph",
                  .rules = "Cut one edge, and whatever is no longer joined to the ground falls."}};
    std::vector<Figure::Cell>& cells = drawn.figure.cells;
    for (Vertex vertex = 0; vertex < names().size(); ++vertex)
      cells.push_back({"gone", std::string(names()[vertex])});
    for (const auto [from, to] : drawing_.edges()) cells.push_back({"gone", "", {from, to}});
    if (const Position after = position_after(position, move); !after.empty()) {
      const CutEdges cut(drawing_, after);
      for (const EdgeNumber edge : edges_in_reach(after, cut)) {
        if (cut.contains(edge)) continue;
        const auto [from, to] = drawing_.edges()[edge];
        cells[names().size() + edge].look = "edge";
        cells[from].look = cells[to].look = "vertex";
      }
    }
    cells[ground_of(position)].look = "ground";
    if (move == nullptr) return drawn;
    const auto edge = static_cast<unsigned>(std::stoul(move->label)) - 1;
    const Edge ends = drawing_.edges()[edge];
    drawn.clicks = {names().size() + edge};
    const auto joins_them = [&](Edge other) {
      return other.from == ends.from && other.to == ends.to;
    };
    if (std::ranges::count_if(drawing_.edges(), joins_them) == 1)  // Else it needs its number.
      drawn.words = fmt::format("cut the edge from {} to {}", names()[ends.from], names()[ends.to]);
    return drawn;
  }

  bool moves(const Position& position, const MoveVisitor& visit) const override {
    const CutEdges cut(drawing_, position);
    return std::ranges::all_of(edges_in_reach(position, cut), [&](EdgeNumber edge) {
      return cut.contains(edge) || visit(cut.cutting(*this, edge));
    });
  }

  // Neither the order of the cuts matters, nor those in what has fallen since.
  Position canonical(Position position) const override {
    const CutEdges cut(drawing_, position);
    Position least{position[0]};
    for (const EdgeNumber edge : edges_in_reach(position, cut)) {
      if (cut.contains(edge)) least.emplace_back(edge);
    }
    return least;
  }

  std::unique_ptr<Evaluator> evaluator(Budget& budget) const override {
    return std::make_unique<BushEvaluator>(drawing_, budget);
  }

  std::string argument(const Position& /*position*/) const override {
    return "By the fusion principle, the vertices of a cycle can be fused into one, which turns "
           "its edges into loops of value 1. That leaves a tree. By the colon principle, the "
           "branches at a vertex have the XOR of their values, and an edge that carries a value v "
           "is a branch of value v + 1.";
  }

 private:
  const VertexNames& names() const { return drawing_.names(); }

  static bool has_cuts(std::string_view word) {
    const std::size_t slash = word.rfind('/');
    return slash != word.npos && word.find_first_not_of("0123456789:", slash + 1) == word.npos;
  }

  Position read_position(std::string_view word) const {
    if (names().find(word) || !has_cuts(word)) return {names().called(word)};
    const std::size_t slash = word.rfind('/');
    Position position{names().called(word.substr(0, slash))};
    for (const std::string_view item : split_words(word.substr(slash + 1), ":")) {
      const Natural edge = Natural::parse(item);
      if (edge == 0 || edge > drawing_.edges().size()) {
        throw BadInput(fmt::format("{} cuts edge {}, but the file has {}, counted from 1",
                                   in_quotes(word), abridged(edge),
                                   counted(drawing_.edges().size(), "edge")));
      }
      position.push_back(edge - 1);
    }
    return position;
  }

  // The edges, cut or not, at the vertices that are joined to the ground. Ascending.
  std::vector<EdgeNumber> edges_in_reach(const Position& position, const CutEdges& cut) const {
    std::vector<EdgeNumber> edges;
    std::vector<Vertex> pending{ground_of(position)};
    boost::unordered_flat_set<Vertex> reached{ground_of(position)};
    for (std::size_t done = 0; !pending.empty(); ++done) {
      if (done % 4096 == 0) budget_.check();
      const Vertex vertex = pending.back();
      pending.pop_back();
      for (const EdgeNumber edge : drawing_.edges_at(vertex)) {
        edges.push_back(edge);
        const Vertex end = drawing_.other_end(edge, vertex);
        if (!cut.contains(edge) && reached.insert(end).second) pending.push_back(end);
      }
    }
    sort_distinct(edges);
    return edges;
  }

  Drawing drawing_;
  const Budget& budget_;
};

}  // namespace

Family hackenbush_family() {
  return {.name = "hackenbush",
          .parameter = "FILE",
          .summary = "cut an edge; what leaves the ground falls",
          .rules =
              "Cut one edge of a graph. Whatever is then no longer joined to the ground vertex "
              "is removed. FILE has an edge `u v` on each line; loops and repeats count.",
          .position =
              "The ground vertex. 1/4:7 is what stands on vertex 1 after the file's 4th and "
              "7th edges are cut.",
          .move_order = "The file's order.",
          .method =
              "The value and every cut's value by the colon and fusion principles, for "
              "millions of edges.",
          .example = "hackenbush:examples/graphs/house.txt ground",
          .other_names = {"Green Hackenbush", "edge deletion game", "树上删边", "无向图删边"},
          .load = [](const std::string& path, const Sources& sources) {
            return std::make_unique<Hackenbush>(path, sources);
          }};
}

}  // namespace grundy
