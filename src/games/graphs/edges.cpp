// An edge, or a lone vertex, on each line: as people type them, spreadsheets save them and Python
// prints them. Where a line could be read in two ways, it is refused or gets a warning.

#include <algorithm>
#include <array>

#include "core/text.hpp"
#include "core/unicode.hpp"
#include "games/graphs/formats.hpp"

namespace grundy::graphs {
namespace {

enum class Link { none, one_way, two_way };

Link link_in(const Word& word) {
  if (word.is_simple) return Link::none;
  if (word.text == "->" || word.text == "→") return Link::one_way;
  // Word processors make a dash of two hyphens.
  constexpr std::array<std::string_view, 5> two_way{"--", "–", "—", "<->", "↔"};
  return std::ranges::count(two_way, word.text) != 0 ? Link::two_way : Link::none;
}

bool holds_any(std::string_view text, std::string_view signs) {
  return text.find_first_of(signs) != text.npos;
}

struct Row {
  std::array<Word, 2> names;
  std::size_t size = 0;
  Link link = Link::none;

  /// What stands between the two names.
  std::string_view gap() const { return {names[0].text.end(), names[1].text.begin()}; }
};

// As in f(a, b) or 'New York', whose two words are one thing.
bool is_one_phrase(std::string_view first, std::string_view second) {
  if (first.starts_with('\'') && !first.ends_with('\'')) {
    return second.ends_with('\'') && !second.starts_with('\'');
  }
  return holds_any(first, "([{") && !holds_any(first, ")]}") && holds_any(second, ")]}") &&
         !holds_any(second, "([{");
}

void refuse_signs_in_names(const WordLines& lines, const Row& row) {
  for (std::size_t i = 0; i < row.size; ++i) {
    const std::string_view name = row.names[i].text;
    const auto holds = [&](std::string_view sign) { return name.find(sign) != name.npos; };
    const bool is_like_edge = row.size == 1 && name.size() > 3 && (holds("--") || holds("<-"));
    if (!row.names[i].is_quoted && (holds("->") || holds("→") || is_like_edge)) {
      lines.refuse(fmt::format("{} holds an arrow; put spaces around it", in_quotes(name)));
    }
  }
  if (row.size < 2 || row.names[0].is_quoted) return;
  if (row.names[0].text.ends_with(':')) {
    lines.refuse(fmt::format("{} looks like a list of neighbours; add --graph-format adjacency",
                             in_quotes(lines.line())));
  }
  if (is_one_phrase(row.names[0].text, row.names[1].text)) {
    lines.refuse(fmt::format(
        "{} is ambiguous: it may be an edge or one name; write `u v`, with double quotes around "
        "any name that holds a space or a comma",
        in_quotes(lines.line())));
  }
}

Row read_row(WordLines& lines) {
  if (const auto pair = lines.take_simple_pair()) return {*pair, 2};
  Row row;
  bool is_simple = true;
  while (const std::optional<Word> word = lines.next_word()) {
    if (row.size == 1 && row.link == Link::none) {
      row.link = link_in(*word);
      if (row.link != Link::none) continue;
    }
    if (row.size < 2) {
      row.names[row.size++] = *word;
      is_simple = is_simple && word->is_simple;
    } else if (word->text.starts_with('{') &&
               (word->text.ends_with('}') || holds_any(lines.unread(), "}"))) {
      break;  // The attributes that networkx writes.
    } else {
      lines.refuse(fmt::format(
          "{} has more than two names; write one edge a line, with no weight and with double "
          "quotes around a name that holds a space. A first line of counts holds just `n m`. For "
          "lists of neighbours, add --graph-format "
          "adjacency",
          in_quotes(lines.line())));
    }
  }
  if (!is_simple || row.size == 1) refuse_signs_in_names(lines, row);
  return row;
}

// Whether `test` holds for a later row, before any tuples.
template <class Test>
bool any_row(WordLines lines, Test test) {
  while (lines.next_line() && !opens_tuples(lines.line())) {
    if (test(read_row(lines))) return true;
  }
  return false;
}

// Excel's `sep=,`.
void skip_separator_line(WordLines& lines) {
  WordLines ahead = lines;
  if (!ahead.next_line()) return;
  std::string line = lowercase(ahead.line());
  std::erase(line, '"');
  if (!line.starts_with("sep=") || line.find_last_not_of(",;") > 4) return;
  if (line.size() > 4 && line[4] != ',' && line[4] != ';') {
    ahead.refuse("this separator is not read; save the file with commas, semicolons or tabs");
  }
  lines = ahead;
  lines.keep_cells_whole();
}

// "Source ID" and "from_node" are "source" and "from".
std::string column_name(std::string_view cell) {
  std::string name = lowercase(half_width(cell));
  std::erase_if(name, [](char c) { return c == ' ' || c == '_'; });
  for (const std::string_view ending : {"id", "name", "node", "vertex"}) {
    if (name.ends_with(ending)) name.resize(name.size() - ending.size());
  }
  return name;
}

bool is_header(const Word& from, const Word& to) {
  constexpr std::array<std::string_view, 9> headers{
      "from to",   "source target", "src dst",      "src dest",       "source destination",
      "tail head", "node1 node2",   "parent child", "vertex1 vertex2"};
  return std::ranges::count(headers, column_name(from.text) + ' ' + column_name(to.text)) != 0;
}

// Skips a spreadsheet's first row, unless its words are vertices of later rows too. Returns whether
// it says that the edges lead from the second column to the first.
bool skip_header_row(const GraphFile& file, WordLines& lines) {
  WordLines ahead = lines;
  if (!ahead.next_line() || opens_tuples(ahead.line())) return false;
  const Row top = read_row(ahead);
  if (top.size != 2) return false;
  const bool is_reversed = top.link == Link::none && is_header(top.names[1], top.names[0]);
  if (!is_reversed && !is_header(top.names[0], top.names[1])) return false;
  const auto is_on_top = [&](const Word& name) {
    return name.text == top.names[0].text || name.text == top.names[1].text;
  };
  const auto repeats_top = [&](const Row& row) {
    return std::ranges::any_of(row.names, is_on_top);
  };
  if (holds_any(top.gap(), ",;\t")) ahead.keep_cells_whole();
  if (!WordLines(ahead).next_line() || any_row(ahead, repeats_top)) {
    file.warn(ahead.line(), fmt::format("{} is read as an edge; if it is a header row, delete it",
                                        in_quotes(ahead.line())));
    return false;
  }
  file.warn(ahead.line(),
            fmt::format("{} is taken for a header row, and skipped{}", in_quotes(ahead.line()),
                        is_reversed ? "; edges lead from the second column to the first" : ""));
  lines = ahead;
  return is_reversed;
}

struct EdgeCounts {
  std::uint64_t vertices;
  std::uint64_t edges;
};

std::optional<EdgeCounts> counts_on(const Row& row) {
  const auto vertices = as_count(row.names[0].text);
  const auto edges = as_count(row.names[1].text);
  return vertices && edges ? std::optional(EdgeCounts{*vertices, *edges}) : std::nullopt;
}

// Whether the first line could be `n m`: m edges follow, between numbers up to n.
bool looks_counted(const EdgeList& graph, WordLines lines) {
  if (!lines.next_line() || opens_tuples(lines.line())) return false;
  const std::optional<EdgeCounts> counts = counts_on(read_row(lines));
  if (!counts || counts->edges + 1 != graph.edges.size()) return false;
  const auto fits = [&](Vertex vertex) {
    return as_count(graph.names[vertex]).value_or(UINT64_MAX) <= counts->vertices;
  };
  return std::all_of(graph.edges.begin() + 1, graph.edges.end(),
                     [&](const Edge& edge) { return fits(edge.from) && fits(edge.to); });
}

// The vertices are 1..n, or 0..n-1 if an edge names 0.
void read_counted(GraphFile& file, WordLines lines) {
  if (!lines.next_line()) return;
  const std::optional<EdgeCounts> counts = counts_on(read_row(lines));
  if (!counts) lines.refuse("--edge-counts expects the two numbers `n m` here; drop the flag");
  if (counts->vertices == 0) lines.refuse("n is 0; a graph needs a vertex");
  const WordLines top = lines;
  const auto names_zero = [](const Row& row) {
    return as_count(row.names[0].text) == 0 || as_count(row.names[1].text) == 0;
  };
  const std::uint64_t first = any_row(lines, names_zero) ? 0 : 1;
  file.number_vertices(first, counts->vertices);
  const auto vertex = [&](const Word& name) {
    const std::uint64_t place = as_count(name.text).value_or(UINT64_MAX) - first;
    if (place < counts->vertices) return static_cast<Vertex>(place);
    lines.refuse(fmt::format("{} is not one of the {} vertices, counted from {}",
                             in_quotes(name.text), counts->vertices, first));
  };
  std::uint64_t edges = 0;
  for (; lines.next_line(); ++edges) {
    const Row row = read_row(lines);
    if (row.size != 2) lines.refuse("an edge needs two vertices; write it as `u v`");
    const Vertex from = vertex(row.names[0]);
    file.add_edge(from, vertex(row.names[1]), row.link == Link::two_way);
  }
  if (edges != counts->edges) {
    top.refuse(fmt::format("m is {}, but the file has {}; correct one of them", counts->edges,
                           counted(edges, "edge")));
  }
}

// Without any edge, a name such as a--b or "a,b" was more likely meant as one.
void doubt_lone_vertices(const GraphFile& file, WordLines lines) {
  while (lines.next_line() && !opens_tuples(lines.line())) {
    const Word name = read_row(lines).names[0];
    const bool is_whole_row = name.is_quoted && lines.line().ends_with('"');
    if (is_whole_row ? holds_any(name.text, " \t,;") : name.text.find("--") != name.text.npos) {
      lines.refuse(
          fmt::format("{} is ambiguous: it may be one name or an edge, and the file has "
                      "no other edge; write an edge as `u v` or `u -- v`, with no quotes",
                      in_quotes(lines.line())));
    }
  }
  file.sources().warn(fmt::format(
      "{} has lone vertices and no edge; put a space or a comma between the ends of one",
      in_quotes(file.path())));
}

bool has_two_cells(const Row& row) { return row.size == 2 && holds_any(row.gap(), ",;"); }

// A spreadsheet saves the lone cell New York as `New York,`.
bool may_be_one_cell(const Row& row, std::string_view line) {
  return (line.back() == ',' || line.back() == ';') && row.link == Link::none &&
         !row.names[0].is_quoted && !has_two_cells(row);
}

void doubt_cell(const GraphFile& file, std::string_view line, const WordLines& top) {
  const std::string fix = "put double quotes around one name, or a comma between two";
  if (any_row(top, has_two_cells)) {
    file.refuse(line, fmt::format("{} is ambiguous: it may be one cell or an edge; {}",
                                  in_quotes(line), fix));
  }
  file.warn(line, fmt::format("{} is read as an edge; {}", in_quotes(line), fix));
}

}  // namespace

void read_edges(GraphFile& file) {
  WordLines lines(file);
  skip_separator_line(lines);
  if (file.sources().edge_counts) {
    read_counted(file, lines);
    return;
  }
  const WordLines top = lines;
  const bool is_reversed = skip_header_row(file, lines);
  const WordLines body = lines;
  bool has_list = false;
  std::string_view doubtful_cell;
  while (lines.next_line()) {
    if (opens_tuples(lines.line())) {
      std::string_view rest = lines.from_here();
      if (is_reversed || (read_tuples(file, rest) && std::exchange(has_list, true))) {
        lines.refuse(
            "these tuples are ambiguous: they may be edges, or the ends of one; write "
            "one list with no header, and give each vertex a name in double quotes");
      }
      lines.go_on_at(rest);
      continue;
    }
    const Row row = read_row(lines);
    const Vertex first = lines.vertex(row.names[0]);
    if (row.size == 1) continue;
    const Vertex second = lines.vertex(row.names[1]);
    const bool turns = is_reversed && row.link == Link::none;
    file.add_edge(turns ? second : first, turns ? first : second, row.link == Link::two_way);
    if (doubtful_cell.empty() && may_be_one_cell(row, lines.line())) doubtful_cell = lines.line();
  }
  if (!doubtful_cell.empty()) doubt_cell(file, doubtful_cell, body);
  if (file.graph().edges.empty() && file.graph().names.size() > 0) doubt_lone_vertices(file, body);
  if (looks_counted(file.graph(), top)) {
    file.sources().warn(fmt::format(
        "{}: the first line is read as an edge; if it holds the counts `n m`, add --edge-counts",
        in_quotes(file.path())));
  }
}

}  // namespace grundy::graphs
