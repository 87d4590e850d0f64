#include "report/match_text.hpp"

#include <algorithm>

#include "report/columns.hpp"

namespace grundy {
namespace {

// One line for each number that counts stones or coins.
std::vector<std::string> stone_lines(const Component& component) {
  constexpr std::uint64_t most_stones = 40;
  const std::string_view noun = component.game->noun();
  const bool is_one_line =
      noun == "heap" || (!component.game->takes_all_numbers() && (noun == "row" || noun == "ring"));
  const bool is_heaps = noun == "pair" || noun == "staircase" ||
                        (noun == "position" && component.game->always_has_value());
  const auto counts =
      std::span(component.position).first(is_one_line ? 1 : component.position.size());
  if (!(is_one_line || is_heaps) || counts.size() > 12 || std::ranges::max(counts) > most_stones)
    return {};
  std::vector<std::string> lines;
  for (const Natural& count : counts) {
    std::string stones;
    for (std::uint64_t i = 0; i < count; ++i)
      stones += i % 5 == 0 && i > 0 && noun == "heap" ? "  o" : " o";
    lines.push_back(noun == "ring" ? "(" + stones + " )" : stones.empty() ? "-" : stones.substr(1));
  }
  return lines;
}

std::vector<std::string> picture_lines(const Component& component) {
  const std::string picture = component.game->draw(component.position, nullptr);
  if (picture.empty()) return stone_lines(component);
  std::vector<std::string> lines;
  for (std::string_view rest = picture; !rest.empty();
       rest.remove_prefix(lines.back().size() + 1)) {
    lines.emplace_back(rest.substr(0, rest.find('\n')));
  }
  return lines;
}

}  // namespace

void write_position(Output& out, const Sum& sum) {
  std::vector<TextRow> rows;
  for (std::size_t i = 0; i < sum.size(); ++i) {
    TextRow row{fmt::format("{} {}", sum[i].game->noun(), i + 1), write_sum({sum[i]})};
    const std::vector<std::string> lines = picture_lines(sum[i]);
    if (lines.empty()) rows.push_back(row);
    for (const std::string& line : lines) {
      row.push_back(line);
      rows.push_back(std::exchange(row, {"", ""}));
    }
  }
  write_columns(out, rows);
}

void write_choices(Output& out, const Match& match,
                   const std::vector<const Match::Choice*>& choices, std::size_t most) {
  const std::size_t width = std::to_string(match.choices().size()).size();
  for (const Match::Choice* choice : std::span(choices).first(std::min(most, choices.size()))) {
    out.line("  {:>{}}) {}", choice - match.choices().data() + 1, width, choice->text);
  }
  if (choices.size() > most) out.line("  and {} more", choices.size() - most);
}

}  // namespace grundy
