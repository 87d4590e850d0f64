// The table grows to a head, and a walk goes on from there. If the head does not suit, or the walk
// meets a heap that needs the middle, the table grows to a longer head.

#include "sequence/walk/long_run.hpp"

#include <bit>
#include <chrono>

#include "core/text.hpp"
#include "grundy/error.hpp"
#include "sequence/walk/walk.hpp"

namespace grundy {

LongRun::LongRun(Sequence& sequence, Terms terms, Budget& budget)
    : sequence_(sequence), terms_(std::move(terms)), budget_(budget) {}

LongRun::~LongRun() = default;

void LongRun::run() {
  const Tally no_counts{.first = terms_.counted_from.value_or(UINT64_MAX)};
  Checkpoint state =
      saved_state().value_or(Checkpoint{.head = terms_.least_head, .tally = no_counts});
  if (state.period) terms_.last = std::max(terms_.last, state.end - 1);
  while (is_walk_worth_while(state.head) && !is_doubtful(state.head)) {
    sequence_.seek_period(state.head - 1, terms_.last);
    if (sequence_.period()) return;
    std::uint64_t head = 2 * state.head;
    try {
      walk_ = take_and_break::Walk::start(*sequence_.kernel().two_part_shape(), sequence_.table(),
                                          std::move(state), budget_);
      if (walk_ && walk()) return;
    } catch (const OutOfReach&) {
      if (terms_.checkpoint) throw;
      walk_.reset();  // Memory is so short that a table may get further.
      break;
    }
    if (walk_) {
      head = std::bit_ceil(walk_->end() + 1);
      require_room_for(head, walk_->end());
      walk_.reset();
    }
    state = {.head = head, .tally = no_counts};
  }
  if (!terms_.counted_from) sequence_.seek_period(terms_.last);
}

void LongRun::require_room_for(std::uint64_t head, std::uint64_t stuck_at) const {
  if (sequence_.fits(std::min(head, terms_.last))) return;
  throw OutOfReach(fmt::format(
      "heap {} is rare, or its proof needs values that were dropped, and a whole table would pass "
      "the memory limit of {}; stop before that heap{}",
      stuck_at, size_text(static_cast<double>(budget_.memory_limit())),
      or_more_memory(static_cast<double>(head))));
}

std::optional<Checkpoint> LongRun::saved_state() const {
  if (!terms_.checkpoint) return std::nullopt;
  std::optional<Checkpoint> state = read_checkpoint(*terms_.checkpoint, sequence_.kernel().rules());
  if (!state) return state;
  const std::string name = in_quotes(*terms_.checkpoint);
  if (state->end - 1 > terms_.last && (terms_.counted_from || !state->period)) {
    throw BadInput(fmt::format("{} has gone on to heap {}; raise --to, or drop --checkpoint", name,
                               state->end - 1));
  }
  if (terms_.counted_from && state->tally.first != *terms_.counted_from) {
    throw BadInput(state->tally.first == UINT64_MAX
                       ? fmt::format("{} is from `grundy period`, which counts no values; name "
                                     "another file",
                                     name)
                       : fmt::format("{} counts values from heap {}; give that as --from, or name "
                                     "another file",
                                     name, state->tally.first));
  }
  return state;
}

// A walk sees a period up to three heads late, so a table that is only a few heads long proves
// more.
bool LongRun::is_walk_worth_while(std::uint64_t head) const {
  if (!suits(sequence_) || terms_.last < head) return false;
  if (terms_.checkpoint) return true;
  if (sequence_.has_store() || sequence_.in_table(terms_.last)) return false;
  return terms_.last / 8 >= head || !sequence_.fits(terms_.last);
}

// Whether a head would take long, and then be of no use unless it turned out sparse.
bool LongRun::is_doubtful(std::uint64_t head) {
  const bool table_may_prove =
      !terms_.counted_from && sequence_.kernel().periodicity() != Periodicity::unprovable;
  if (terms_.checkpoint || table_may_prove || sequence_.fits(terms_.last)) return false;
  constexpr std::uint64_t enough_to_judge = 1 << 16;
  sequence_.seek_period(std::min(head, enough_to_judge) - 1, terms_.last);
  return !sequence_.period() && sequence_.kernel().cost(head) > Sequence::doubtful_search_cost;
}

bool LongRun::walk() {
  using Clock = std::chrono::steady_clock;
  Clock::time_point next_save;
  bool is_done = false;
  try {
    is_done = walk_->go_to(terms_.last, [&] {
      budget_.report({"computing values", walk_->end(), terms_.last + 1});
      if (!terms_.checkpoint || Clock::now() < next_save) return;
      save();
      next_save = Clock::now() + std::chrono::seconds(10);
    });
  } catch (const IoError&) {
    throw;
  } catch (const Error&) {
    save();
    throw;
  }
  save();
  if (const std::optional<ProvedPeriod> period = walk_->period()) sequence_.expect_period(*period);
  return is_done;
}

void LongRun::save() const {
  if (terms_.checkpoint)
    write_checkpoint(*terms_.checkpoint, sequence_.kernel().rules(), walk_->state());
}

PeriodAnswer::Table LongRun::table() const {
  const Checkpoint& state = walk_->state();
  return {.computed_to = state.end - 1,
          .largest_value = state.largest,
          .largest_first_at = state.largest_first_at,
          .rare_heaps = walk_->period() ? std::nullopt : std::optional(walk_->rare_heaps())};
}

std::optional<ProvedPeriod> LongRun::period() const {
  return has_walked() ? walk_->period() : sequence_.period();
}

Tally LongRun::tally() const { return walk_->tally_to(terms_.last); }

void require_use_for_checkpoint(const std::string& checkpoint, const Sequence* sequence) {
  if (checkpoint == "-") throw BadInput("--checkpoint cannot use a pipe; name a file");
  if (sequence != nullptr && LongRun::suits(*sequence)) return;
  throw BadInput(fmt::format(
      "--checkpoint is for the normal play of finite codes that leave two heaps at most, such as "
      "0.106; {}",
      sequence == nullptr ? "drop it" : "use --store for this game"));
}

}  // namespace grundy
