#include "games/catalogue.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "games/family.hpp"
#include "grundy/error.hpp"

namespace grundy {
namespace {

std::unique_ptr<Game> make_game(std::string_view typed, const Sources& sources) {
  const std::string narrow = half_width(typed);
  const std::string_view notation = narrow;
  if (notation.empty()) throw BadInput("a game is missing; write a sum like: nim 3 4 + kayles 7");
  const bool names_a_family =
      std::ranges::count(families(), lowercase(notation.substr(0, notation.find(':'))),
                         &Family::name) != 0;
  if (!names_a_family && rule_file_path_length(typed) != 0) {
    return rule_file_family().load(std::string(typed), sources);
  }
  const bool is_code = is_digit(notation.front()) || notation.find('.') <= 2;
  if (is_code && notation.find('.') == notation.npos) {
    throw BadInput(
        fmt::format("{} stands where a game should; name the game first, as in: nim 3 4 5",
                    in_quotes(notation)));
  }
  if (is_code) return family_called("").make(notation);

  const std::size_t colon = std::min(notation.find(':', 1), notation.size());
  const Family& family = family_called(notation.substr(0, colon));
  const std::string_view parameter = notation.substr(std::min(colon + 1, notation.size()));
  if (parameter.empty() != family.parameter.empty()) {
    throw BadInput(fmt::format("{} must be written {}, as in: {}", in_quotes(notation),
                               family.notation(), family.example));
  }
  if (family.make) return family.make(parameter);
  // In a sum, the next word would join it.
  if (parameter.ends_with(','))
    throw BadInput(
        fmt::format("{} ends in a comma; drop it, or rename the file", in_quotes(typed)));
  // A path keeps its full-width letters.
  const bool name_is_plain = typed.starts_with(notation.substr(0, colon + 1));
  return family.load(std::string(name_is_plain ? typed.substr(colon + 1) : parameter), sources);
}

Sum read_positions(const Game& game, std::string_view text) try {
  return game.read(text);
} catch (const BadInput&) {
  for (const std::string_view word : split_words(text, "+")) {
    const std::string name = lowercase(word.substr(0, word.find(':')));
    if (name.empty() || std::ranges::count(families(), name, &Family::name) == 0) continue;
    throw BadInput(
        fmt::format("{} is a game, where a position of {} should stand; name a game once, with any "
                    "set as in sub:1,3,4, and start another with a + that stands alone",
                    in_quotes(word), game.name()));
  }
  throw;
}

// Where the first + that stands alone is, or the size of the line.
std::size_t find_lone_plus(std::string_view line) {
  for (std::size_t at = line.find('+'); at != line.npos; at = line.find('+', at + 1)) {
    if ((at == 0 || is_space(line[at - 1])) && (at + 1 == line.size() || is_space(line[at + 1]))) {
      return at;
    }
  }
  return line.size();
}

}  // namespace

const Game& Catalogue::game(std::string_view notation) {
  auto found = games_.find(notation);
  if (found == games_.end())
    found = games_.emplace(notation, make_game(trimmed(notation), sources_)).first;
  return *found->second;
}

const Game& Catalogue::adopt(std::unique_ptr<Game> game) {
  std::unique_ptr<Game>& place = games_[game->name()];
  place = std::move(game);
  return *place;
}

Sum Catalogue::sum(std::span<const std::string> words) {
  if (words.size() == 1) return sum(words.front());
  std::string line;
  bool at_game = true;
  for (const std::string& word : words) {
    // The spaces inside a parameter or a path, as in 'sub:2, 5', belong to it.
    const bool is_whole =
        at_game && (word.find(':') != word.npos || rule_file_path_length(word) != 0);
    line += (is_whole ? shell_word(word) : word) + ' ';
    at_game = word == "+";
  }
  return sum(line);
}

Sum Catalogue::sum(std::string_view line) {
  const Game& first = take_game(line);
  return sum(first, line);
}

Sum Catalogue::sum(const Game& first, std::string_view line) {
  Sum total;
  for (const Game* current = &first;;) {
    const std::size_t plus = find_lone_plus(line);
    Sum part = read_positions(*current, line.substr(0, plus));
    if (part.empty()) {
      throw BadInput(fmt::format("{} has no position; write one or more after it, as in: nim 3 4 5",
                                 current->name()));
    }
    if (total.empty()) {
      total = std::move(part);
    } else {
      std::ranges::move(part, std::back_inserter(total));
    }
    if (plus == line.size()) return total;
    line = trimmed(line.substr(plus + 1));
    // A bracket goes on with the same game, whose positions may be lists.
    if (!line.starts_with('(') && !line.starts_with('[')) current = &take_game(line);
  }
}

const Game& Catalogue::take_game(std::string_view& line) {
  line = trimmed(line);
  std::string word = take_shell_word(line);
  while (word.ends_with(',') && !line.empty()) {  // The parameter goes on, as in sub:2, 5.
    line = trimmed(line);
    word += ' ' + take_shell_word(line);
  }
  return game(word);
}

}  // namespace grundy
