#include "core/position_notation.hpp"
#include "core/text.hpp"
#include "games/edge_list.hpp"
#include "grundy/error.hpp"

namespace grundy {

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
  return (is_misread ? "," : "") + shell_word(name);
}

Sum VertexNames::read(const Game& game, std::string_view text) const {
  Sum sum;
  for (const std::string_view typed : split_words(text, ",;")) {
    std::string_view rest = typed;
    const std::string word = names_.find(typed) ? std::string(typed) : take_shell_word(rest);
    std::string_view name = word;
    std::string_view suffix =
        name.substr(names_.find(name) ? name.size() : std::min(name.rfind('@'), name.size()));
    name.remove_suffix(suffix.size());
    Natural copies = take_copies(suffix);
    sum.push_back({&game, {called(name)}, std::move(copies)});
  }
  return sum;
}

}  // namespace grundy
