#include <algorithm>

#include "report/columns.hpp"
#include "report/solution_report.hpp"

namespace grundy {
namespace {

std::string value_text(const std::optional<Natural>& value) {
  return value ? value->to_string() : "unknown";
}

void write_components(Output& out, const Solution& solution) {
  constexpr std::size_t most_shown = 20;
  const std::size_t shown = std::min(most_shown, solution.components.size());
  std::vector<TextRow> rows{{"#", "position", "value", "basis"}};
  Natural before = 0;
  for (const SolvedComponent& part : std::span(solution.components).first(shown)) {
    const bool is_run = part.copies != 1;
    rows.push_back(
        {is_run ? fmt::format("{}-{}", before + 1, before + part.copies) : (before + 1).to_string(),
         fmt::format("{} {}{}", shell_word(part.game), part.position,
                     is_run ? "@" + part.copies.to_string() : ""),
         !part.value && part.basis ? "not 0" : value_text(part.value) + (is_run ? " each" : ""),
         std::string(part.basis ? name_of(*part.basis) : "cancels an equal position")});
    before += part.copies;
  }
  if (shown < solution.components.size()) {
    rows.push_back({"", fmt::format("and {} more", solution.components.size() - shown)});
  }
  if (before > 1)
    rows.push_back({"", "XOR", solution.value ? solution.value->to_string() : "not 0"});
  write_columns(out, rows);
}

std::string winning_moves_heading(const Solution& solution) {
  const std::size_t listed = solution.winning_moves.size();
  const std::optional<Natural>& count = solution.winning_move_count;
  if (!count) {
    return listed == 0 ? "a winning move exists, but none is known"
                       : "winning moves (there may be more):";
  }
  if (*count == 0) return "no move wins";
  return counted(*count, "winning move") +
         (*count > listed ? fmt::format(", the first {}:", listed) : ":");
}

}  // namespace

std::string_view name_of(Winner winner) { return winner == Winner::first ? "first" : "second"; }

std::string_view name_of(Basis basis) {
  if (basis == Basis::theorem) return "theorem";
  return basis == Basis::period ? "period" : "computed";
}

void write_solution(Output& out, const Solution& solution, bool with_moves) {
  out.line("The {} player wins (normal play: whoever cannot move loses).\n",
           name_of(solution.winner));
  write_components(out, solution);
  if (!with_moves) return;
  std::string heading = winning_moves_heading(solution);
  if (heading.front() >= 'a') heading.front() += 'A' - 'a';
  out.line("\n{}{}", heading, heading.ends_with(':') ? "" : ".");
  for (const DescribedMove& move : solution.winning_moves) out.line("  {}", move.text);
}

void write_solution_line(Output& out, const Solution& solution, bool with_moves) {
  out.write(fmt::format("{} player wins; value {}", name_of(solution.winner),
                        value_text(solution.value)));
  if (with_moves && solution.winner == Winner::first)
    out.write("; " + winning_moves_heading(solution));
  for (const DescribedMove& move : solution.winning_moves) {
    out.write(&move == solution.winning_moves.data() ? " " : "; ");
    out.write(move.text);
  }
  out.write("\n");
}

void write_moves(Output& out, std::span<const ValuedMove> moves) {
  if (moves.empty()) {
    out.line("There is no move.");
    return;
  }
  out.line("{}. A move wins when it leaves a sum of value 0.\n", counted(moves.size(), "move"));
  std::vector<TextRow> rows{{"move", "value left"}};
  for (const ValuedMove& valued : moves) {
    rows.push_back(
        {valued.move.text, value_text(valued.value), valued.value == Natural(0) ? "wins" : ""});
  }
  write_columns(out, rows);
}

}  // namespace grundy
