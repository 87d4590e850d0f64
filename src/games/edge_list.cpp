#include "games/edge_list.hpp"

#include <algorithm>
#include <array>
#include <charconv>

#include "core/text.hpp"
#include "grundy/error.hpp"

namespace grundy {
namespace {

std::optional<std::uint64_t> as_count(std::string_view word) {
  std::uint64_t count = 0;
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), count);
  return error == std::errc{} && end == word.data() + word.size() ? std::optional(count)
                                                                  : std::nullopt;
}

/// Goes through the lines that name something.
class EdgeLines {
 public:
  EdgeLines(const std::string& path, std::string_view text) : path_(path), rest_(text) {}

  bool next() {
    for (size_ = 0; size_ == 0 && !rest_.empty();) {
      const std::size_t end = std::min(rest_.find('\n'), rest_.size());
      line_ = trimmed(rest_.substr(0, end));
      rest_.remove_prefix(std::min(end + 1, rest_.size()));
      ++number_;
      split();
    }
    return size_ > 0;
  }

  std::span<const std::string_view> names() const { return {names_.data(), size_}; }
  std::uint64_t number() const { return number_; }
  std::string_view line() const { return line_; }

  [[noreturn]] void refuse(std::string_view fault) const {
    throw BadInput(fmt::format("{}, line {}: {}", in_quotes(path_), number_, fault));
  }

 private:
  // The length of the separator that starts the text; 0 if a name does.
  std::size_t separator_at(std::string_view text) const {
    const char first = text.front();
    if (first > ',' && first != ';' && (first & 0x80) == 0) return 0;
    if (first == ' ' || first == '\t' || first == ',' || first == ';' || first == '"') return 1;
    if (first == '\r') refuse("the lines end in a bare CR; save the file with LF or CRLF");
    if (first >= 0 && first < ' ') refuse("this is not plain text; save the file as UTF-8");
    if ((first & 0x80) == 0) return 0;
    for (const std::string_view wide : {"，", "；", "、", "\u3000", "\u00A0"}) {
      if (text.starts_with(wide)) return wide.size();
    }
    return 0;
  }

  void split() {
    for (std::string_view text = line_; !text.empty();) {
      if (const std::size_t gap = separator_at(text)) {
        text.remove_prefix(gap);
        continue;
      }
      if (text.front() == '#' || text.starts_with("//") || (size_ == 0 && text.front() == '%')) {
        if (const std::size_t end = text.find('\r'); end != text.npos)
          separator_at(text.substr(end));
        return;
      }
      std::size_t length = 1;
      while (length < text.size() && separator_at(text.substr(length)) == 0) ++length;
      add(text.substr(0, length));
      text.remove_prefix(length);
    }
  }

  void add(std::string_view name) {
    if (size_ == 1 && (name == "->" || name == "--" || name == "→")) return;
    if (size_ == 2) {
      refuse(
          fmt::format("{} has more than two names; write one edge a line, with no weight and no "
                      "space inside a name, and start a comment with #",
                      in_quotes(line_)));
    }
    if (size_ == 1 && names_[0].ends_with(':')) {
      refuse(fmt::format(
          "{} looks like a list of neighbours; write one edge `u v` a line, with no colon",
          in_quotes(line_)));
    }
    if (name.find("->") != name.npos || name.find("→") != name.npos) {
      refuse(fmt::format("{} holds an arrow; put spaces around it", in_quotes(name)));
    }
    names_[size_++] = name;
  }

  const std::string& path_;
  std::string_view rest_;
  std::string_view line_;
  std::uint64_t number_ = 0;
  std::array<std::string_view, 2> names_;
  std::size_t size_ = 0;
};

// A spreadsheet's first row, unless its words are vertices of later rows too.
bool is_header_row(EdgeLines lines) {
  constexpr std::array headers{"from to",     "source target",      "src dst",
                               "src dest",    "source destination", "tail head",
                               "node1 node2", "parent child",       "vertex1 vertex2"};
  if (!lines.next() || lines.names().size() != 2) return false;
  const std::array first{lines.names()[0], lines.names()[1]};
  const std::string row = lowercase(fmt::format("{} {}", first[0], first[1]));
  if (std::ranges::count(headers, row) == 0 || !lines.next()) return false;
  do {
    if (std::ranges::find_first_of(lines.names(), first) != lines.names().end()) return false;
  } while (lines.next());
  return true;
}

/// Adds names to a list. Small numbers, the usual names in a large graph, skip the hashing.
class VertexAdder {
 public:
  VertexAdder(VertexNames& names, std::size_t text_size, Budget& budget)
      : names_(names), small_end_(text_size / 8), by_number_(budget, "the graph's vertices") {}

  Vertex add(std::string_view name) {
    const std::uint64_t number = name[0] == '0' ? UINT64_MAX : as_count(name).value_or(UINT64_MAX);
    if (number >= small_end_) return names_.add(name);
    if (number >= by_number_.size()) by_number_.resize(number + 1, none);
    if (by_number_[number] == none) by_number_[number] = names_.add(name);
    return by_number_[number];
  }

 private:
  static constexpr Vertex none = UINT32_MAX;

  VertexNames& names_;
  std::uint64_t small_end_;
  ClaimedVector<Vertex> by_number_;
};

struct EdgeCounts {
  std::uint64_t vertices;
  std::uint64_t edges;
};

std::optional<EdgeCounts> counts_on(const EdgeLines& lines) {
  if (lines.names().size() != 2) return std::nullopt;
  const auto vertices = as_count(lines.names()[0]);
  const auto edges = as_count(lines.names()[1]);
  return vertices && edges ? std::optional(EdgeCounts{*vertices, *edges}) : std::nullopt;
}

// Whether the first line could be `n m`: m edges follow, between numbers up to n.
bool looks_counted(const EdgeList& list, EdgeLines lines) {
  const std::optional<EdgeCounts> counts = lines.next() ? counts_on(lines) : std::nullopt;
  if (!counts || counts->edges + 1 != list.edges.size()) return false;
  const auto fits = [&](Vertex vertex) {
    return as_count(list.names[vertex]).value_or(UINT64_MAX) <= counts->vertices;
  };
  return std::all_of(list.edges.begin() + 1, list.edges.end(),
                     [&](const Edge& edge) { return fits(edge.from) && fits(edge.to); });
}

// The vertices are 1..n, or 0..n-1 if an edge names 0.
void read_counted(EdgeList& list, EdgeLines lines, Budget& budget) {
  const std::optional<EdgeCounts> counts = lines.next() ? counts_on(lines) : std::nullopt;
  if (!counts) lines.refuse("--edge-counts expects the two numbers `n m` here; drop the flag");
  if (counts->vertices == 0) lines.refuse("n is 0; a graph needs a vertex");
  std::uint64_t first = 1;
  for (EdgeLines ahead = lines; first == 1 && ahead.next(); budget.tick()) {
    if (const auto ends = counts_on(ahead)) first = ends->vertices != 0 && ends->edges != 0 ? 1 : 0;
  }
  MemoryClaim(budget, "the graph's vertices").resize(counts->vertices, 32);
  for (std::uint64_t i = 0; i < counts->vertices; ++i, budget.tick()) {
    list.names.add(std::to_string(first + i));
  }
  const EdgeLines top = lines;
  const auto vertex = [&](std::string_view name) {
    const std::uint64_t place = as_count(name).value_or(UINT64_MAX) - first;
    if (place < counts->vertices) return static_cast<Vertex>(place);
    lines.refuse(fmt::format("{} is not one of the {} vertices, counted from {}", in_quotes(name),
                             counts->vertices, first));
  };
  for (; lines.next(); budget.tick()) {
    if (lines.names().size() != 2) lines.refuse("an edge needs two vertices; write it as `u v`");
    list.edges.push_back({vertex(lines.names()[0]), vertex(lines.names()[1])});
  }
  if (list.edges.size() != counts->edges) {
    top.refuse(fmt::format("m is {}, but the file has {}; correct one of them", counts->edges,
                           counted(list.edges.size(), "edge")));
  }
}

}  // namespace

EdgeList::EdgeList(const std::string& path, const Sources& sources)
    : names(path, sources.budget), edges(sources.budget, "the graph's edges") {
  const std::string text = sources.read_file(path, sources.budget);
  const EdgeLines top(path, without_byte_order_mark(text));
  if (sources.edge_counts) {
    read_counted(*this, top, sources.budget);
    return;
  }
  EdgeLines lines = top;
  if (is_header_row(top) && lines.next()) {
    sources.warn(fmt::format("{}: {} is taken for a header row, and skipped", in_quotes(path),
                             in_quotes(lines.line())));
  }
  for (VertexAdder vertices(names, text.size(), sources.budget); lines.next();) {
    if (lines.number() % 65536 == 0) sources.budget.report({"lines read", lines.number()});
    const Vertex from = vertices.add(lines.names()[0]);
    if (lines.names().size() == 2) edges.push_back({from, vertices.add(lines.names()[1])});
  }
  if (names.size() == 0) {
    throw BadInput(fmt::format("{} has no vertex; write one edge `u v` a line", in_quotes(path)));
  }
  if (edges.empty()) {
    sources.warn(fmt::format(
        "{} has lone vertices and no edge; put a space or a comma between the ends of one",
        in_quotes(path)));
  }
  if (looks_counted(*this, top)) {
    sources.warn(
        fmt::format("{}: the first line is read as an edge; if it holds the counts `n m`, "
                    "add --edge-counts",
                    in_quotes(path)));
  }
}

}  // namespace grundy
