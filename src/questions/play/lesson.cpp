// A lesson plays the move, and then explains the position that the opponent faces. It gives the
// plainest reasons that apply: copying, then values, and failing those the answer to each move.

#include "questions/play/lesson.hpp"

#include <algorithm>
#include <cctype>

#include "core/text.hpp"
#include "grundy/error.hpp"
#include "questions/play/mirror.hpp"
#include "questions/play/playable.hpp"
#include "questions/questions.hpp"

namespace grundy {
namespace {

using Point = Lesson::Point;

std::optional<Mirror> mirror_in(Solver& solver, const Sum& sum) {
  return solver.is_misere() ? std::nullopt : find_mirror(sum);
}

Winner winner_on(Solver& solver, const Tabletop& table) {
  if (table.moves().empty()) {
    return solver.is_misere() && !table.was_won_at_once() ? Winner::first : Winner::second;
  }
  return mirror_in(solver, table.sum()) ? Winner::second : solver.winner(table.sum());
}

PlayChoice choice_of(const std::vector<PlayChoice>& choices, std::size_t move) {
  return *std::ranges::find(choices, move,
                            [](const PlayChoice& choice) { return choice.step.move; });
}

// A move that wins or keeps a draw. One that allows copying is the easiest to understand.
std::optional<std::size_t> good_move(Solver& solver, const Tabletop& table) {
  const std::vector<SumMove>& moves = table.moves();
  if (!solver.is_misere()) {
    if (const auto move = move_to_a_mirror(table.sum(), moves, solver.budget())) return move;
  }
  if (moves.empty() || winner_on(solver, table) == Winner::second) return std::nullopt;
  const std::optional<SumMove> best = best_move(solver, table.sum());
  return best ? std::optional(number_among(moves, *best)) : std::nullopt;
}

std::optional<PlayChoice> good_choice_in_reach(Solver& solver, const Tabletop& table) try {
  const std::optional<std::size_t> move = good_move(solver, table);
  return move ? std::optional(choice_of(table.choices(), *move)) : std::nullopt;
} catch (const OutOfReach&) {
  return std::nullopt;  // The verdict stands without an example.
}

Point end_point(const Situation& situation) {
  if (situation.table.was_won_at_once())
    return {"end", "The end", "By the rules, this move wins the game at once."};
  return {"end", "The end",
          fmt::format("{} will have no move. {}", capitalised(situation.next),
                      situation.solver.is_misere() ? "In misère play, whoever cannot move wins."
                                                   : "Whoever cannot move loses.")};
}

std::optional<Point> answer_point(const Situation& situation) {
  const std::optional<PlayChoice> answer = good_choice_in_reach(situation.solver, situation.table);
  if (!answer) return std::nullopt;
  const SumMove& made = situation.table.moves()[answer->step.move];
  const Sum left = after_move(situation.table.sum(), made.index, made.move);
  std::string_view gain = situation.winner == Winner::first ? "win" : "keep the draw";
  if (mirror_in(situation.solver, left)) gain = "then win by copying each move";
  const std::string text =
      fmt::format("{} can answer with this move, and {}.", capitalised(situation.next), gain);
  return Point{"answer", "The answer", text, {}, {{*answer}}};
}

Point mirror_point(const Situation& situation, const Mirror& mirror) {
  constexpr std::size_t most_named = 4;
  const Tabletop& table = situation.table;
  std::string text;
  if (!mirror.twins.empty()) {
    std::vector<std::string> pairs;
    for (const auto& [one, other] : mirror.twins) {
      if (pairs.size() <= most_named)
        pairs.push_back(pairs.size() == most_named
                            ? "and so on"
                            : table.name_of(one) + " with " + table.name_of(other));
    }
    text = fmt::format(
        "Equal parts can be paired: {}. Whatever {} may do in one part, {} can do the same in its "
        "partner. ",
        joined(pairs, "; "), situation.next, situation.last);
  }
  for (const std::size_t board : mirror.boards) {
    text += fmt::format(
        "Spin {} half way round, and it plays the same. Each move has a twin on the opposite side "
        "of the centre, and never blocks it. So whatever {} may do, {} can answer with its twin. ",
        table.name_of(board), situation.next, situation.last);
  }
  text.pop_back();
  return {"mirror",
          "The mirror",
          text,
          {},
          copied_moves(table, situation.choices, mirror),
          fmt::format("So {} will always have a move, and {} will run out first.", situation.last,
                      situation.next)};
}

// For a position that loses, where no value tells why.
Point cases_point(const Situation& situation) {
  constexpr std::size_t most_cases = 6;
  Point point{"cases", "No move escapes", ""};
  std::vector<std::size_t> shown;
  for (const PlayChoice& choice : situation.choices) {
    if (shown.size() == most_cases) break;
    if (std::ranges::count(shown, choice.step.move) != 0) continue;
    shown.push_back(choice.step.move);
    Tabletop after = situation.table;
    after.play(choice.step);
    std::optional<PlayChoice> answer = good_choice_in_reach(situation.solver, after);
    if (answer || after.moves().empty()) point.examples.push_back({choice, std::move(answer)});
  }
  point.text = fmt::format(
      "{}{} will have {} to choose from, and after {} {} can still win.{}",
      situation.solver.is_misere()
          ? "In misère play, values do not add up as they do in normal play, so look at the moves "
            "themselves. "
          : "",
      capitalised(situation.next), counted(situation.choices.size(), "move"),
      situation.choices.size() == 1 ? "it" : "each of them", situation.last,
      point.examples.size() < situation.choices.size() ? " Here are some." : "");
  return point;
}

std::optional<Point> theorem_point(const Situation& situation) {
  const std::size_t component = situation.live.front();
  const auto& [game, position, copies] = situation.table.sum()[component];
  const std::string argument = situation.solver.theorems<ClosedForm>(*game).argument(position);
  if (argument.empty() || game->traits().is_nim) return std::nullopt;
  return Point{"theorem", "A shortcut for " + situation.table.name_of(component), argument};
}

std::vector<Point> points_about(const Situation& situation) {
  if (situation.live.empty()) return {end_point(situation)};
  std::vector<Point> points;
  const auto add = [&](std::optional<Point> point) {
    if (point) points.push_back(std::move(*point));
    return point.has_value();
  };
  const Sum& sum = situation.table.sum();
  if (const std::optional<Mirror> mirror = mirror_in(situation.solver, sum)) {
    add(mirror_point(situation, *mirror));
    const auto is_nim = [](const Component& part) { return part.game->traits().is_nim; };
    if (std::ranges::all_of(sum, is_nim)) add(columns_point(situation));
    return points;
  }

  if (situation.winner != Winner::second) add(answer_point(situation));
  const bool has_columns = add(singles_point(situation)) || add(columns_point(situation));
  constexpr std::size_t most_parts = 2;
  bool has_mex = false;
  for (const std::size_t part :
       std::span(situation.live).first(std::min(situation.live.size(), most_parts))) {
    // The columns say all that there is to say of Nim, and of a game that has columns of its own.
    const Game& game = *sum[part].game;
    const bool is_plain =
        game.traits().is_nim || (situation.live.size() == 1 && game.has<Teachable>());
    if (!has_columns || !is_plain) has_mex |= add(mex_point(situation, part, !has_mex));
  }
  const bool is_explained = has_columns || (has_mex && situation.live.size() == 1);
  if (!is_explained && situation.winner == Winner::second) add(cases_point(situation));
  add(theorem_point(situation));
  return points;
}

std::string verdict_on(const Lesson& lesson, const Players& players) {
  const auto& [mover, other] = players;
  if (lesson.winner == Winner::draw) return "With best play, the game now goes on for ever.";
  if (lesson.move && lesson.scene.winner)
    return lesson.winner == Winner::first ? "This move wins the game."
                                          : "This move loses the game.";
  if (lesson.move) {
    return lesson.winner == Winner::first
               ? fmt::format("This move wins: {} can now win, whatever {} may do.", mover, other)
               : fmt::format("This move loses against best play: {} can now force a win.", other);
  }
  if (lesson.scene.winner) return "The game is over.";
  return lesson.winner == Winner::first
             ? "Some move wins, but it is too much work to find."
             : fmt::format("Every move loses against best play: {} can force a win.", other);
}

}  // namespace

std::string capitalised(std::string text) {
  if (!text.empty()) text[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(text[0])));
  return text;
}

Lesson teach(Solver& solver, const Tabletop& table, std::optional<PlayStep> step,
             const Players& players) {
  if (const std::optional<std::size_t> move = step ? std::nullopt : good_move(solver, table))
    step = PlayStep{*move};
  Tabletop after = table;
  if (step) after.play(*step);
  const Winner winner = winner_on(solver, after);

  Lesson lesson{.winner = step ? opposite(winner) : winner, .scene = after.scene()};
  if (step) lesson.move = lesson.scene.history.back();
  lesson.verdict = verdict_on(lesson, players);

  std::vector<std::size_t> live;
  for (std::size_t i = 0; i < after.sum().size(); ++i) {
    if (has_a_move(after.sum()[i])) live.push_back(i);
  }
  std::ranges::stable_partition(
      live, [&](std::size_t i) { return step && after.figure_of(i) == lesson.move->figure; });
  lesson.points = points_about({solver, after, step ? &table : nullptr, lesson.scene.choices,
                                winner, step ? players.other : players.mover,
                                step ? players.mover : players.other, std::move(live)});
  return lesson;
}

}  // namespace grundy
