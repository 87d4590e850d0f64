// A table grows by a quarter at a time, and after each step its kernel tries to prove a period. It
// stops once it holds the heap that was asked for, or a period gives every heap. Values come from
// the store as far as that reaches, and from the kernel after that.

#include "sequence/sequence.hpp"

#include "core/arithmetic.hpp"
#include "core/text.hpp"
#include "grundy/error.hpp"
#include "sequence/store/table_store.hpp"

namespace grundy {
namespace {

// In the units of Kernel::cost, about nanoseconds.
constexpr double modest_cost = 3e8;

constexpr std::uint64_t first_stop = 255;

}  // namespace

Sequence::Sequence(std::unique_ptr<Kernel> kernel, Budget& budget)
    : kernel_(std::move(kernel)), budget_(budget), table_(budget) {}

Sequence::~Sequence() = default;

void Sequence::keep_in(const std::string& path) {
  store_ = std::make_unique<TableStore>(path, kernel_->rules(), budget_);
  table_.on_growth([this] { store_->keep_up(table_); });
}

void Sequence::sync_store() {
  if (table_.size() > store_->size()) {  // They were computed before the file was named.
    store_->begin_writing();
    store_->save(table_);
  }
  store_->sync();
}

void Sequence::close_store() {
  table_.on_growth(nullptr);
  store_.reset();
}

bool Sequence::reach(const Natural& last, Effort effort) {
  if (is_known(last)) return true;
  const std::uint64_t goal = saturated(last);
  const Periodicity periodicity = kernel_->periodicity();
  const std::uint64_t least_needed =
      periodicity == Periodicity::unprovable ? goal : std::min(goal, kernel_->earliest_proof());

  const OverallGoal overall(budget_, fits(goal) ? goal + 1 : 0);

  if (effort == Effort::modest) {
    const auto is_modest = [&](std::uint64_t heap) {
      return fits(heap) && kernel_->cost(heap) <= modest_cost;
    };
    if (!is_modest(least_needed)) return false;
    while (!is_known(last) && is_modest(next_stop(goal))) grow_to(next_stop(goal));
    return is_known(last);
  }

  if (const auto& period = expected_period_; period && fits(period->preperiod + period->length)) {
    grow_to(std::min(goal, period->preperiod + period->length));
    if (table_.size() > period->preperiod + period->length) period_ = period;
    return true;
  }
  if (periodicity == Periodicity::unprovable && !fits(goal)) {
    throw OutOfReach(
        fmt::format("no theorem gives this game a period, and a table to heap {} would pass the "
                    "memory limit of {}; ask for a smaller heap{}",
                    abridged(last), size_text(static_cast<double>(budget_.memory_limit())),
                    or_more_memory(static_cast<double>(goal))));
  }
  table_.reserve(saturated(Natural(least_needed) + 1));
  while (!is_known(last)) {
    if (periodicity == Periodicity::provable && !fits(goal) &&
        kernel_->cost(next_stop(goal)) > doubtful_search_cost) {
      if (table_.size() >= stored_heaps()) {
        throw OutOfReach(fmt::format(
            "heap {} is past any table that fits in memory, and the first {} values prove no "
            "period; search further with `grundy period GAME --to N`{}",
            abridged(last), table_.size(), or_more_memory(static_cast<double>(goal))));
      }
      seek_period(stored_heaps() - 1);  // An earlier run may have searched further.
    } else {
      grow_to(next_stop(goal));
    }
  }
  return true;
}

bool Sequence::fits(std::uint64_t heap) const {
  return in_table(heap) || heap - table_.size() < budget_.memory_left() / table_.width();
}

void Sequence::anticipate(const Natural& heap) {
  std::uint64_t ahead = table_.size() + table_.size() / 4;
  // A run that needs only stored values must not become the file's writer.
  if (heap < stored_heaps()) ahead = std::min(ahead, stored_heaps() - 1);
  if (heap < ahead) reach(ahead, Effort::modest);
}

void Sequence::seek_period(std::uint64_t last, std::uint64_t goal) {
  if (kernel_->periodicity() == Periodicity::unprovable) {
    table_.reserve(saturated(Natural(last) + 1));
  }
  const OverallGoal overall(budget_, std::max(last, goal) + 1);
  while (!is_known(last)) grow_to(next_stop(last));
  if (!period_ && size_at_last_look_ < table_.size()) look_for_period();
}

Natural Sequence::operator[](const Natural& heap) const {
  if (in_table(heap)) return table_[heap.word()];
  const Natural past = heap - period_->preperiod;
  const std::uint32_t value = table_[period_->preperiod + (past % period_->length).word()];
  return period_->saltus == 0 ? value : value + past / period_->length * period_->saltus;
}

// Steps of a quarter keep the looks for a period linear in all, and overshoot its proof by little.
std::uint64_t Sequence::next_stop(std::uint64_t last) const {
  if (kernel_->periodicity() == Periodicity::unprovable) return last;
  const std::uint64_t step = std::max(first_stop, table_.size() + table_.size() / 4);
  return std::min(last, std::max(step, kernel_->earliest_proof()));
}

std::uint64_t Sequence::stored_heaps() const { return store_ ? store_->size() : 0; }

void Sequence::grow_to(std::uint64_t last) {
  table_.reserve(saturated(Natural(last) + 1));
  if (table_.size() < stored_heaps()) {
    store_->load(table_, last);
    kernel_->study(table_);
  }
  if (table_.size() <= last) compute_to(last);
  if (table_.size() >= size_at_last_look_ + size_at_last_look_ / 4) look_for_period();
}

void Sequence::compute_to(std::uint64_t last) {
  if (!store_) return kernel_->extend(table_, last);
  store_->begin_writing();
  try {
    kernel_->extend(table_, last);
  } catch (...) {
    store_->save(table_);
    throw;
  }
  store_->save(table_);
}

void Sequence::look_for_period() {
  size_at_last_look_ = table_.size();
  period_ = kernel_->prove_period(table_);
}

}  // namespace grundy
