#include "guess/sampling.hpp"

#include <algorithm>
#include <random>

#include "core/arithmetic.hpp"
#include "core/text.hpp"
#include "formula/spelling.hpp"
#include "games/families/family_game.hpp"
#include "grundy/error.hpp"
#include "sequence/sequence.hpp"

namespace grundy {
namespace {

constexpr double sampling_kernel_cost = 2e9;

// A walk over legal positions, which changes one number at a time, and now and then to a huge one.
// What it never takes past a small bound is a state.
Point caps_by_legal(const Game& game, Budget& budget) {
  constexpr std::uint32_t most_states = 128;
  constexpr int turns = 3000;
  const unsigned most_bits = game.traits().text ? 62 : 12;  // Others may build a board so large.
  const std::vector<RuleConstant>& constants = game.traits().constants;
  std::mt19937_64 random;
  const auto of_bits = [&](unsigned bits) { return random() % (2ULL << random() % bits); };
  Position position(game.arity());
  Position largest(game.arity());
  // A family's parameter is no state, and each new one loads a game.
  const FamilyGame* const family = as_family(game);
  const auto is_parameter = [&](std::size_t i) {
    return family != nullptr && family->is_parameter(i);
  };
  for (std::size_t i = 0; i < largest.size(); ++i) largest[i] = is_parameter(i) ? most_states : 0;
  bool has_started = false;
  for (int turn = 0; turn < turns && std::ranges::min(largest) < most_states; ++turn) {
    budget.tick();
    Position next = position;
    const std::size_t axis = turn % next.size();
    if (!has_started) std::ranges::generate(next, [&] { return of_bits(6); });
    const std::array<Natural, 4> choices{
        largest[axis] + 1, of_bits(8), of_bits(most_bits),
        constants.empty() ? Natural(0) : constants[random() % constants.size()].number};
    next[axis] = choices[random() % choices.size()];
    for (std::size_t i = 0; i < next.size(); ++i) next[i] = is_parameter(i) ? next[i] % 7 : next[i];
    if (next[axis].bit_width() > most_bits || !game.is_legal(next)) continue;
    has_started = true;
    position = std::move(next);
    for (std::size_t i = 0; i < position.size(); ++i)
      largest[i] = std::max(largest[i], position[i]);
  }
  Point caps = Box().caps;
  const Natural of_the_heap = std::ranges::max(largest);
  for (std::size_t i = 0; i < largest.size(); ++i) {
    if (largest[i] < std::min<Natural>(most_states, of_the_heap))
      caps[i] = static_cast<std::uint32_t>(largest[i].word()) + 1;
  }
  return caps;
}

// Visits the positions of the box whose largest number is `largest`, in order.
template <class Visit>
bool visit_shell(const Box& box, Position& position, std::size_t place, std::uint64_t largest,
                 bool has_largest, const Visit& visit) {
  if (place == position.size()) return visit();
  const auto later = std::span(box.caps).first(box.arity).subspan(place + 1);
  const bool is_forced =
      !has_largest && std::ranges::all_of(later, [&](auto cap) { return cap <= largest; });
  const std::uint64_t end =
      box.is_state(place) ? std::min<std::uint64_t>(largest + 1, box.caps[place]) : largest + 1;
  for (std::uint64_t number = is_forced ? largest : 0; number < end; ++number) {
    position[place] = number;
    if (!visit_shell(box, position, place + 1, largest, has_largest || number == largest, visit))
      return false;
  }
  return true;
}

// Kernels count no steps, but say what a table costs. They are slow to go one heap at a time.
bool grow_to_hold(Sequence& sequence, std::uint64_t heap, std::uint64_t last, bool is_bounded) {
  if (sequence.period() || sequence.in_table(heap)) return true;
  const std::uint64_t goal = std::min(last, std::max<std::uint64_t>(1023, heap + heap / 4));
  if (is_bounded && sequence.kernel().cost(goal) > sampling_kernel_cost) return false;
  return sequence.reach(goal, Effort::full);
}

bool needs_evaluator(const Solver& solver, const Game& game, const Position& position,
                     About about) try {
  return !solver.is_misere() && !game.as<ClosedForm>().value(position) &&
         (about == About::value || !game.as<ClosedForm>().winner(position));
} catch (const OutOfReach&) {
  return true;  // A family's member may be too large even to set up.
}

// A kernel runs ahead of the samples, and what it had computed when it was stopped is kept too.
void take_from_kernel(Samples& samples, const Sequence& sequence, std::uint64_t most) {
  const ValueTable& table = sequence.table();
  for (; samples.side < std::min<std::uint64_t>(table.size(), most); ++samples.side)
    samples.cells.push_back(table[samples.side]);
}

}  // namespace

void require_few_numbers(const Game& game) {
  if (has_few_numbers(game)) return;
  throw BadInput(fmt::format(
      "a formula takes a position of one to six numbers, and those of {} are not; a rule "
      "file can fix their count, as in moves(a, b, c)",
      in_quotes(game.name())));
}

std::vector<std::string> number_names(const Game& game) {
  const std::vector<std::string>& own = game.traits().number_names;
  return own.empty() ? parameter_names(game.arity()) : own;
}

Box small_positions(const Game& game, std::optional<std::uint64_t> last, Budget& budget) {
  constexpr std::array<std::uint32_t, largest_guessed_arity> usual_last{1'000'000, 500, 70,
                                                                        24,        13,  8};
  constexpr std::uint64_t few_positions = 2'000'000;
  constexpr std::uint64_t steps_for_caps = 1'000'000;
  Box box{game.arity(), static_cast<std::uint32_t>(
                            std::min<std::uint64_t>(last.value_or(0), UINT32_MAX - 1) + 1)};
  if (box.arity > 1 && (!last || box.count() > few_positions))
    gets_through(budget, steps_for_caps, [&] { box.caps = caps_by_legal(game, budget); });
  if (last) return box;
  box.side = usual_last[box.heaps() - 1] + 1;
  const Natural most = std::max<Natural>(power(box.side, box.heaps()), few_positions / 4);
  while (box.count() > most) box.side -= 1 + box.side / 16;
  return box;
}

bool gets_through(Budget& budget, std::uint64_t steps, const std::function<void()>& work) try {
  return budget.within_steps(steps, work);
} catch (const OutOfReach&) {
  return false;
} catch (const BadInput&) {
  return false;
}

std::uint32_t cell_for(const GeneralValue& truth) {
  if (truth.kind == GeneralValue::Kind::instant) return Samples::won_at_once;
  if (truth.kind == GeneralValue::Kind::endless) return Samples::endless;
  if (truth.value >= Samples::endless) throw OutOfReach("a value is past the 32 bits of a sample");
  return static_cast<std::uint32_t>(truth.value.word());
}

GeneralValue true_value(Solver& solver, const Game& game, const Position& position, About about) {
  if (about == About::losing) {
    if (const std::optional<Winner> winner = solver.theorems<ClosedForm>(game).winner(position))
      return GeneralValue::finite(winner == Winner::second ? 0 : 1);
  }
  return solver.value_under_convention(game, position);
}

std::uint64_t visit_small_positions(Solver& solver, const Game& game, About about,
                                    std::optional<std::uint64_t> last, const TruthVisitor& visit,
                                    std::uint64_t steps) {
  require_few_numbers(game);
  Budget& budget = solver.budget();
  const Box box = small_positions(game, last, budget);
  const std::uint64_t end = last.value_or(box.side - 1);
  Position position(game.arity(), end);
  const bool is_computed = needs_evaluator(solver, game, position, about);
  Sequence* const sequence = is_computed ? solver.sequence(game) : nullptr;
  // The tables and searches of built-in games count no steps, but know what is modest.
  const bool stops_at_modest =
      !last && is_computed && sequence == nullptr && !game.traits().is_user_defined;
  const std::uint64_t steps_for_a_visit = game.traits().is_user_defined ? 40 : 0;
  const auto visit_position = [&] {
    budget.tick();
    budget.count_steps(steps_for_a_visit);
    if (!game.is_legal(position)) return true;
    const bool is_in_reach = !stops_at_modest || solver.assess(game, position).value;
    return is_in_reach && visit(position, true_value(solver, game, position, about));
  };
  std::uint64_t side = 0;
  const auto visit_all = [&] {
    for (; side <= end; ++side) {
      if (box.heaps() > 1 || side % 256 == 0)
        budget.report({"small positions", side, last ? end : 0});
      if (sequence != nullptr && !grow_to_hold(*sequence, side, end, !last)) return;
      if (!visit_shell(box, position, 0, side, false, visit_position)) return;
    }
  };
  if (last) {
    visit_all();
    return side;
  }
  try {
    budget.within_steps(steps, visit_all);
  } catch (const OutOfReach&) {
    if (side == 0) throw;  // Else the range is as long as can be had.
  }
  if (side == 0)
    throw OutOfReach("even the least position takes long to solve; set the range with --to");
  return side;
}

Samples take_samples(Solver& solver, const Game& game, About about,
                     std::optional<std::uint64_t> last, MemoryClaim& claim) {
  Samples samples;
  fill_samples(samples, solver, game, about, last, claim);
  return about == About::losing ? samples.losing() : samples;
}

void fill_samples(Samples& samples, Solver& solver, const Game& game, About about,
                  std::optional<std::uint64_t> last, MemoryClaim& claim, std::uint64_t steps) {
  require_few_numbers(game);
  constexpr std::uint64_t most_cells = 2'000'000'000;
  constexpr std::uint64_t bytes_with_copies = 16;
  const Box box = small_positions(game, last, solver.budget());
  const Natural cells = last >= box.side ? power(Natural(*last) + 1, box.heaps()) : box.count();
  if (cells > most_cells) {
    throw OutOfReach(
        fmt::format("{} positions are past the limit of 2e9 samples; lower --to", abridged(cells)));
  }
  claim.resize(cells.word(), bytes_with_copies);
  const Sequence* const sequence = game.arity() == 1 ? solver.theory(game).sequence(game) : nullptr;
  samples = {About::value, box.with_side(0)};
  std::uint64_t done = 0;  // All positions with smaller numbers are in.
  const auto keep = [&](const Position& position, const GeneralValue& truth) {
    std::size_t index = 0;
    for (std::size_t i = 0; i < box.arity; ++i) {
      index = index * box.side_of(i) + position[i].word();
      done = std::max(done, position[i].word());
    }
    samples.cells[index] = cell_for(truth);
    return true;
  };
  try {
    if (last && about == About::value) solver.require_range_in_reach(game, *last);
    samples.cells.resize(cells.word(), Samples::absent);
    samples.side = box.side;
    done = visit_small_positions(solver, game, about, last, keep, steps);
  } catch (const Error&) {
    samples = samples.prefix(static_cast<std::uint32_t>(done));
    if (sequence != nullptr) take_from_kernel(samples, *sequence, box.side);
    throw;
  }
  if (done < samples.side) samples = samples.prefix(static_cast<std::uint32_t>(done));
}

}  // namespace grundy
