// The points of a lesson that rest on values: the binary columns, the misère rule and the mex.

#include <algorithm>
#include <map>

#include "core/misere_abilities.hpp"
#include "core/text.hpp"
#include "questions/play/lesson.hpp"

namespace grundy {
namespace {

using Columns = Lesson::Columns;

bool is_nim_heap(const Component& part) { return part.game->traits().is_nim; }
bool equals_a_nim_heap(const Component& part) {
  return is_nim_heap(part) || part.game->has<EqualsNim>();
}

// Where play can go round a cycle, leaving 0 each time need not bring it to an end.
bool may_loop(Solver& solver, const Sum& sum) {
  return !always_has_value(sum) && solver.theory(sum).rank(sum) != 0;
}

// Numbers that are balanced just if the sum loses; in misère play, if one of them is above 1.
std::optional<Columns> columns_of(Solver& solver, const Tabletop& table) {
  const Sum& sum = table.sum();
  const bool is_alone = std::ranges::count_if(sum, has_a_move) == 1;
  Columns all;
  for (std::size_t i = 0; i < sum.size(); ++i) {
    if (!has_a_move(sum[i])) continue;
    if (solver.is_misere() && !equals_a_nim_heap(sum[i])) return std::nullopt;
    const auto* const teachable = dynamic_cast<const Teachable*>(sum[i].game);
    auto own = teachable != nullptr ? teachable->columns(sum[i].position) : std::nullopt;
    if (own && is_alone) return own;
    const std::optional<Natural> value = solver.value_if_modest({sum[i]});
    if (!value) return std::nullopt;
    all.terms.push_back({table.name_of(i), *value});
  }
  return may_loop(solver, sum) ? std::nullopt : std::optional(all);
}

bool has_only_singles(const Columns& columns) {
  return std::ranges::all_of(columns.terms, [](const auto& term) { return term.value <= 1; });
}

std::string listed_numbers(const std::vector<Natural>& numbers) {
  std::vector<std::string> words;
  for (std::size_t first = 0, last = 0; first < numbers.size(); first = ++last) {
    while (last + 1 < numbers.size() && numbers[last + 1] == numbers[last] + 1) ++last;
    if (last - first < 3) last = first;
    words.push_back(first == last ? numbers[first].to_string()
                                  : fmt::format("{} to {}", numbers[first], numbers[last]));
  }
  return listed(words);
}

bool has_only_nim_heaps(const Situation& situation) {
  return std::ranges::all_of(
      situation.live, [&](std::size_t part) { return is_nim_heap(situation.table.sum()[part]); });
}

constexpr std::string_view plays_like_nim =
    "Each heap here plays like a Nim heap whose size is its value, even in misère play.";

std::string misere_rule(const Situation& situation) {
  const bool has_stones = has_only_nim_heaps(situation);
  return fmt::format(
      "Play as in normal Nim while two or more heaps have {}. When only one has, shrink it so that "
      "an odd number of {} is left: the other player must then take the last. ",
      has_stones ? "more than one stone" : "a value above 1", has_stones ? "single stones" : "1s");
}

std::string what_to_write(const Situation& situation, const Columns& columns) {
  if (has_only_nim_heaps(situation)) return "Write the size of each heap";
  if (situation.solver.is_misere()) return fmt::format("{} Write each value", plays_like_nim);
  if (columns.terms[0].name != situation.table.name_of(std::ranges::min(situation.live)))
    return "The numbers below decide this game. Write each";
  return "Each part has a value, and plays like a Nim heap of that size. Write each value";
}

// ", as in 5 = 4 + 1", by one of the terms if any is no power of 2.
std::string sample_of_binary(const Columns& columns) {
  for (const Columns::Term& term : columns.terms) {
    const std::vector<Natural> powers = Columns{{term}}.unbalanced();
    if (powers.size() > 1) return fmt::format(", as in {} = {}", term.value, joined(powers, " + "));
  }
  return "";
}

std::string state_of(const Columns& columns) {
  std::vector<std::string> worths;
  for (const Natural& worth : columns.unbalanced()) worths.push_back(worth.to_string());
  if (worths.empty()) return "every column is balanced";
  return worths.size() == 1 ? fmt::format("column {} is not balanced", worths[0])
                            : fmt::format("columns {} are not balanced", listed(worths));
}

}  // namespace

std::vector<Natural> Lesson::Columns::unbalanced() const {
  std::uint64_t width = 0;
  for (const Term& term : terms) width = std::max(width, term.value.bit_width());
  std::vector<Natural> worths;
  while (width-- > 0) {
    const auto has_one = [&](const Term& term) { return (term.value >> width).is_odd(); };
    if (static_cast<std::uint64_t>(std::ranges::count_if(terms, has_one)) % modulus != 0)
      worths.push_back(Natural(1) << width);
  }
  return worths;
}

std::optional<Lesson::Point> columns_point(const Situation& situation) {
  Solver& solver = situation.solver;
  const bool is_misere = solver.is_misere();
  std::optional<Columns> now = columns_of(solver, situation.table);
  if (!now || now->terms.empty() || (is_misere && has_only_singles(*now))) return std::nullopt;
  std::optional<Columns> before =
      situation.before != nullptr ? columns_of(solver, *situation.before) : std::nullopt;
  if (now->terms.size() < 2 && (!before || before->terms.size() < 2) && !is_misere)
    return std::nullopt;

  Lesson::Point point{"columns", is_misere ? "The misère rule" : "The binary columns", ""};
  point.text = fmt::format(
      "{}{} in binary, which splits it into different powers of 2{}. A column is balanced if it "
      "holds {}.",
      is_misere ? misere_rule(situation) : "", what_to_write(situation, *now),
      sample_of_binary(*now),
      now->modulus == 2 ? "an even number of ones"
                        : fmt::format("a multiple of {} ones, or none", now->modulus));
  point.upshot = fmt::format(
      "{}, {}. When all are balanced, any move upsets one. When they are not, some move balances "
      "them. So {} can balance them each time, {}.",
      situation.before != nullptr ? "After the move" : "Here", state_of(*now),
      situation.winner == Winner::first ? situation.next : situation.last,
      is_misere ? "until only one number is above 1"
                : "until no move is left, and will make the last one");
  if (before && !before->terms.empty()) {
    before->caption = "Before";
    now->caption = "After";
    point.tables.push_back(std::move(*before));
  }
  point.tables.push_back(std::move(*now));
  return point;
}

std::optional<Lesson::Point> singles_point(const Situation& situation) {
  if (!situation.solver.is_misere()) return std::nullopt;
  const std::optional<Columns> now = columns_of(situation.solver, situation.table);
  if (!now || !has_only_singles(*now)) return std::nullopt;
  const auto ones = std::ranges::count(now->terms, Natural(1), &Columns::Term::value);
  const bool is_odd = ones % 2 == 1;
  Lesson::Point point{"singles", "The misère rule", ""};
  if (has_only_nim_heaps(situation)) {
    point.text = fmt::format(
        "No heap has more than one stone, so each move takes exactly one. The number of stones is "
        "{}, which is {}. So {} will have to take the last one, and in misère play that loses.",
        ones, is_odd ? "odd" : "even", is_odd ? situation.next : situation.last);
    return point;
  }
  point.text = fmt::format(
      "{} No value is above 1, and the count of 1s is {}, which is {}. In misère Nim, whoever "
      "faces an odd count of single stones must take the last, and loses. So {} can win.",
      plays_like_nim, ones, is_odd ? "odd" : "even", is_odd ? situation.last : situation.next);
  return point;
}

std::optional<Lesson::Point> mex_point(const Situation& situation, std::size_t component,
                                       bool defines_it) {
  Solver& solver = situation.solver;
  const Tabletop& table = situation.table;
  const Sum part{table.sum()[component]};
  const std::optional<Natural> value =
      solver.is_misere() ? std::nullopt : solver.value_if_modest(part);
  if (!value || may_loop(solver, table.sum())) return std::nullopt;

  std::map<Natural, const PlayChoice*> reached;
  for (const PlayChoice& choice : situation.choices) {
    const SumMove& made = table.moves()[choice.step.move];
    if (made.index != component) continue;
    const std::optional<Natural> left = solver.value_if_modest(made.move.leaves);
    if (!left) return std::nullopt;
    reached.try_emplace(*left, &choice);
  }

  Lesson::Point point{
      "mex", fmt::format("Why the value of {} is {}", table.name_of(component), *value), ""};
  std::vector<Natural> values;
  for (const auto& [left, choice] : reached) {
    values.push_back(left);
    point.examples.push_back({*choice, std::nullopt, left});
  }
  constexpr std::string_view definition =
      "Every position has a value. With no move left it is 0. Otherwise, list the values that its "
      "moves leave. The smallest number from 0 up that is missing, called the mex, is its value. ";
  point.text = fmt::format(
      "{}From here, {} can leave the value{} {}. The smallest number that is missing is {}.",
      defines_it ? definition : "", situation.next, values.size() == 1 ? "" : "s",
      listed_numbers(values), *value);
  if (situation.live.size() == 1) {
    point.upshot = fmt::format(
        "By that rule no move leads from 0 to 0, while from any other value some move leads to 0. "
        "So {} can leave 0 each time, until no move is left, and will make the last one.",
        *value == 0 ? situation.last : situation.next);
  }
  return point;
}

}  // namespace grundy
