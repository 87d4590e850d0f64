#include "core/position_notation.hpp"
#include "core/text.hpp"
#include "games/edge_list.hpp"
#include "grundy/error.hpp"

namespace grundy {
namespace {

std::string_view before_copies(std::string_view word) { return word.substr(0, word.rfind('@')); }

}  // namespace

Vertex VertexNames::called(std::string_view name) const {
  if (const std::optional<Vertex> vertex = names_.find(name)) return *vertex;
  constexpr std::uint32_t most_compared = 10'000;
  constexpr std::size_t longest_compared = 40;
  std::vector<std::string> some;
  for (Vertex vertex = 0; vertex < std::min(size(), most_compared); ++vertex) {
    const std::string_view other = names_[vertex];
    if (other.size() > longest_compared) continue;
    if (lowercase(other) == lowercase(name)) {
      throw BadInput(fmt::format("{} has no vertex {}; letter case counts, so write {}",
                                 in_quotes(path_), in_quotes(name), in_quotes(other)));
    }
    if (some.size() < 3) some.push_back(in_quotes(other));
  }
  throw BadInput(fmt::format("{} has no vertex {}; name one of its {}, such as {}",
                             in_quotes(path_), in_quotes(name), size(), listed(some, "or")));
}

std::string VertexNames::write(Vertex vertex) const {
  const std::string_view name = names_[vertex];
  // A comma separates nothing here, but keeps the word from being an option or the sign of a sum.
  const bool is_misread = name == "+" || name.starts_with('-');
  std::string word = shell_word(name);
  while (word != name && names_.find(word)) word += "''";  // Another name has just these quotes.
  return (is_misread ? "," : "") + word;
}

Sum VertexNames::read(const Game& game, std::string_view text) const {
  Sum sum;
  const auto is_name = [&](std::string_view word) { return find(word).has_value(); };
  for (auto& [name, copies] : split(text, is_name)) {
    sum.push_back({&game, {called(name)}, std::move(copies)});
  }
  return sum;
}

std::vector<std::pair<std::string, Natural>> VertexNames::split(
    std::string_view text, const std::function<bool(std::string_view)>& is_position) {
  std::vector<std::pair<std::string, Natural>> runs;
  for (std::string_view typed : split_words(text, ",;")) {
    const bool is_literal = is_position(typed) || is_position(before_copies(typed));
    const std::string word = is_literal ? std::string(typed) : take_shell_word(typed);
    const std::string_view position = is_position(word) ? word : before_copies(word);
    std::string_view suffix = std::string_view(word).substr(position.size());
    runs.emplace_back(position, take_copies(suffix));
  }
  return runs;
}

}  // namespace grundy
