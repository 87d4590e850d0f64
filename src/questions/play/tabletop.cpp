#include "questions/play/tabletop.hpp"

#include <algorithm>
#include <set>

#include "core/text.hpp"
#include "grundy/error.hpp"
#include "questions/play/playable.hpp"

namespace grundy {
namespace {

bool is_one_heap(const Component& component) {
  return component.game->traits().shape == Shape::heap;
}

// What the picture shows, which for Kayles is no heap, and for Wythoff's game no pair.
std::string_view noun_for(const Component& component, const Figure& figure, bool keeps_gaps) {
  if (figure.shape == "grid") return "board";
  return keeps_gaps && figure.shape == "lines" ? "row" : component.game->traits().noun;
}

std::vector<unsigned> changed_cells(const Figure& before, const Figure& after) {
  std::vector<unsigned> changed;
  for (unsigned cell = 0; cell < before.cells.size(); ++cell) {
    if (before.cells[cell] != after.cells[cell]) changed.push_back(cell);
  }
  return changed;
}

std::vector<unsigned> two_ends(const std::vector<unsigned>& cells) {
  return cells.size() <= 2 ? cells : std::vector{cells.front(), cells.back()};
}

// "cover r1c1 and r1c2 on the board" has three words to spare.
std::string without_sole_place(std::string text, const std::string& figure) {
  if (figure.starts_with("the ") && text.ends_with(' ' + figure))
    text.erase(text.rfind(' ', text.size() - figure.size() - 2));
  return text;
}

// Gives clicks to the choices of one component that have none yet.
void name_by_touched_cells(std::span<PlayChoice> choices) {
  std::set<std::vector<unsigned>> ends;
  std::set<std::vector<unsigned>> wholes;
  for (const PlayChoice& choice : choices) {
    ends.insert(two_ends(choice.touched));
    wholes.insert(choice.touched);
  }
  for (PlayChoice& choice : choices) {
    if (choice.clicks.empty())
      choice.clicks = ends.size() == wholes.size() ? two_ends(choice.touched) : choice.touched;
  }
}

}  // namespace

Tabletop::Tabletop(const Sum& start, Convention convention, MatchBounds bounds, Pictures pictures)
    : convention_(convention),
      bounds_(bounds),
      pictures_(pictures),
      sum_(playable_sum(start, bounds)),
      moves_(playable_moves(sum_, bounds)) {
  for (const Component& component : sum_) {
    seats_.push_back({stands_.size()});
    Figure& figure = stands_.emplace_back(stand_for(component, "")).figure;
    const std::string_view noun = noun_for(component, figure, stands_.back().row.has_value());
    // A heap may get company when it splits, and so may anything under a user's rules.
    const bool stays_alone = pictures == Pictures::on && sum_.size() == 1 && noun != "heap" &&
                             !component.game->traits().is_user_defined;
    figure.name =
        stays_alone ? fmt::format("the {}", noun) : fmt::format("{} {}", noun, seats_.size());
  }
}

Tabletop::Stand Tabletop::stand_for(const Component& start, std::string name) const {
  Stand stand{start, {.caption = start.game->write(start.position)}, std::nullopt};
  if (pictures_ == Pictures::on && RowPicture::suits(start)) {
    stand.figure = stand.row.emplace(start).figure();
  } else if (std::optional<Sketch> drawn = sketch(start, start.position, nullptr)) {
    stand.figure = std::move(drawn->figure);
  }
  stand.figure.name = std::move(name);
  stand.figure.game = start.game->name();
  return stand;
}

std::optional<Sketch> Tabletop::sketch(const Component& start, const Position& position,
                                       const Move* move) const {
  if (pictures_ == Pictures::off) return std::nullopt;
  if (move != nullptr && !move->leaves.empty() && move->leaves[0].game != start.game)
    return std::nullopt;
  if (const auto* const illustrated = dynamic_cast<const Illustrated*>(start.game))
    return illustrated->sketch(start.position, position, move);
  if (!is_one_heap(start)) return std::nullopt;
  const Position after = position_after(position, move);
  return sketch_one_heap(start.position[0], position[0], after.empty() ? 0 : after[0]);
}

std::string Tabletop::of_figure(std::size_t stand) const {
  return stands_.size() == 1 ? "" : " of " + stands_[stand].figure.name;
}

std::string Tabletop::name_of(std::size_t component) const {
  const auto [number, first_cell] = seats_[component];
  const Stand& stand = stands_[number];
  if (!stand.row || sum_[component] == stand.start) return stand.figure.name;
  const auto length = static_cast<unsigned>(sum_[component].position[0].word());
  return stand.row->name({first_cell, length}) + of_figure(number);
}

std::vector<Tabletop::Outcome> Tabletop::ways(std::size_t move) const {
  const SumMove& made = moves_[move];
  const Stand& stand = stands_[figure_of(made.index)];
  if (stand.row) return ways_in_a_row(move);
  std::vector<Outcome> found{outcome({move, 0}, made.move)};
  Move mirrored = made.move;
  std::ranges::reverse(mirrored.leaves);
  if (found[0].figure && mirrored.leaves.size() == 2 && mirrored != made.move)
    found.push_back(outcome({move, 1}, mirrored));
  return found;
}

std::vector<Tabletop::Outcome> Tabletop::ways_in_a_row(std::size_t move) const {
  const SumMove& made = moves_[move];
  const auto [number, first_cell] = seats_[made.index];
  const Stand& stand = stands_[number];
  std::vector<Outcome> found;
  for (Take& take : stand.row->ways(sum_[made.index], first_cell, made.move)) {
    const std::vector<unsigned> touched = stand.row->cells(take.taken);
    Figure after = stand.figure;
    for (const unsigned cell : touched) after.cells[cell].look = "gone";
    const PlayStep step{move, static_cast<unsigned>(found.size())};
    const std::string text = "take " + stand.row->name(take.taken) + of_figure(number);
    found.push_back({{step, text, number, two_ends(touched), touched},
                     std::move(after),
                     std::move(take.parts),
                     std::move(take.firsts)});
  }
  return found;
}

Tabletop::Outcome Tabletop::outcome(PlayStep step, const Move& move) const {
  const std::size_t component = moves_[step.move].index;
  const auto& [game, position, copies] = sum_[component];
  const Stand& stand = stands_[figure_of(component)];
  const std::string text = game->describe(position, move, stand.figure.name);
  Outcome found{{step, without_sole_place(text, stand.figure.name), figure_of(component)},
                std::nullopt,
                move.leaves};
  if (move.wins_at_once && move.leaves.empty()) found.figure = stand.figure;
  if (found.figure || stand.figure.shape.empty()) return found;

  std::optional<Sketch> drawn = sketch(stand.start, position, &move);
  if (!drawn) return found;
  if (!drawn->words.empty()) found.choice.text = drawn->words + of_figure(found.choice.figure);
  found.choice.clicks = std::move(drawn->clicks);
  found.choice.touched = changed_cells(stand.figure, drawn->figure);
  drawn->figure.name = stand.figure.name;
  drawn->figure.game = stand.figure.game;
  found.figure = std::move(drawn->figure);
  return found;
}

std::vector<PlayChoice> Tabletop::choices() const {
  std::vector<PlayChoice> all;
  for (std::size_t move = 0, component = 0; component < sum_.size(); ++component) {
    const std::size_t first = all.size();
    for (; move < moves_.size() && moves_[move].index == component; ++move) {
      for (Outcome& way : ways(move)) all.push_back(std::move(way.choice));
    }
    const std::span own = std::span(all).subspan(first);
    name_by_touched_cells(own);
    if (!stands_[figure_of(component)].row) continue;
    std::ranges::sort(own, {}, [](const PlayChoice& choice) {
      return std::pair(choice.touched.size(), choice.touched.front());
    });
  }
  std::ranges::stable_sort(all, {}, &PlayChoice::figure);
  return all;
}

Scene Tabletop::scene() const {
  Scene scene{.sum = write_sum(sum_), .choices = choices(), .history = history_};
  for (const Stand& stand : stands_) scene.figures.push_back(stand.figure);
  for (std::size_t i = 0; i < sum_.size(); ++i) scene.parts.push_back({name_of(i), figure_of(i)});
  if (moves_.empty())
    scene.winner = winner_at_the_end(history_.size(), convention_, was_won_at_once_);
  return scene;
}

void Tabletop::play(PlayStep step) {
  std::vector<Outcome> found = step.move < moves_.size() ? ways(step.move) : std::vector<Outcome>();
  // Way 1 is the mirror image, and a move may be its own.
  if (step.way == 1 && found.size() == 1) step.way = 0;
  if (step.way >= found.size()) {
    throw BadInput(fmt::format("move {} of this game is not legal; take it back, or start again",
                               history_.size() + 1));
  }
  Outcome& chosen = found[step.way];
  chosen.parts = playable_sum(chosen.parts, bounds_);
  const std::size_t component = moves_[step.move].index;
  was_won_at_once_ = moves_[step.move].move.wins_at_once;
  history_.push_back(chosen.choice);

  const auto place = static_cast<std::ptrdiff_t>(component);
  sum_.insert(sum_.erase(sum_.begin() + place), chosen.parts.begin(), chosen.parts.end());
  const std::vector<Seat> seats = lay_down(figure_of(component), std::move(chosen));
  seats_.insert(seats_.erase(seats_.begin() + place), seats.begin(), seats.end());
  if (was_won_at_once_) {
    sum_.clear();
    seats_.clear();
  }
  moves_ = playable_moves(playable_sum(sum_, bounds_), bounds_);
}

// A row keeps all its parts. Any other figure keeps the first, and the rest get new figures. It is
// then drawn anew, or what has moved to them would look as if it had been taken.
std::vector<Tabletop::Seat> Tabletop::lay_down(std::size_t stand, Outcome outcome) {
  const bool is_row = stands_[stand].row.has_value();
  Figure& figure = stands_[stand].figure;
  if (outcome.figure && (is_row || outcome.parts.size() < 2)) {
    figure = std::move(*outcome.figure);
  } else {
    if (outcome.parts.empty()) {
      figure = {.caption = "empty", .name = figure.name, .game = figure.game};
    } else {
      stands_[stand] = stand_for(outcome.parts[0], figure.name);
    }
    for (PlayChoice& past : history_) {
      if (past.figure == stand) past.clicks = past.touched = {};
    }
  }

  std::vector<Seat> seats;
  for (const Component& part : outcome.parts) {
    if (is_row || seats.empty()) {
      seats.push_back({stand, is_row ? outcome.first_cells[seats.size()] : 0});
      continue;
    }
    seats.push_back({stands_.size()});
    stands_.push_back(
        stand_for(part, fmt::format("{} {}", part.game->traits().noun, stands_.size() + 1)));
  }
  return seats;
}

}  // namespace grundy
