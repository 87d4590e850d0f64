// The mex of a heap, without its whole set of options.
//
// A sample of the splits, spread over all sizes of parts, shows most values below the mex. The
// filter then goes round and round the other splits, and looks only for the least few values that
// are still missing. A value is decided for a total once it is found, or has been wanted for a
// whole lap. The mex is the least value that is decided and missing for each total of the heap.
//
// All the totals of a search take each slice of the parts together, which spares most loads.

#include "sequence/take_and_break/mex_search.hpp"

#include <algorithm>
#include <bit>

#include "core/words.hpp"

namespace grundy::take_and_break {
namespace {

// The later a round, the likelier it is that a heap's least missing value is its mex, and the fewer
// others are worth looking for.
constexpr std::size_t most_offers = 96;
constexpr std::size_t fewest_offers = 16;

}  // namespace

std::size_t MexSearch::bytes(const CodeShape& shape, std::size_t bound) {
  return (most_heaps + shape.places) * (sizeof(Total) + bound / 4) + 2 * bound;
}

std::size_t MexSearch::sample_size(const ValueTable& values) {
  return 8192 + 3 * values.largest() + values.size() / 64;
}

void MexSearch::prepare(const OldHeaps& old, std::size_t first, std::size_t end) {
  old_ = &old;
  next_heap_ = first;
  first_total_ = first - old.shape.splits.back();
  totals_with_new_parts_ = 0;
  totals_.resize(end - old.shape.splits.front() - first_total_);
  for (Total& total : totals_) {
    total.wanted.values.fill(Wanted::none);
    total.wanted.offers.fill(Wanted::none);
    total.filtered_until = 0;
    total.is_needed = false;
  }
  clock_ = 0;
  words_ = old.bound / 64;
  sets_.assign(totals_.size() * 2 * words_, 0);
  unsplit_options_.assign(words_, 0);

  first_part_ = (end - old.end) / 64 * 64 + 64;
  runs_ = (first_total_ / 2 - first_part_) / Parts::run;
  slices_ = (runs_ * Parts::run + longest_sift - 1) / longest_sift;
  runs_per_slice_ = runs_ / slices_;
  longer_slices_ = runs_ % slices_;
  const std::size_t parts_per_slice = runs_ * Parts::run / slices_;
  sampled_slices_ = std::clamp<std::size_t>(
      (sample_size(old.values) + parts_per_slice / 2) / parts_per_slice, 1, slices_ - 1);
  sample();

  open_.clear();
  for (std::size_t heap = first; heap < end; ++heap) open_.push_back({heap});
  search();
}

Parts MexSearch::slice(std::size_t number) const {
  return {.first = first_part_ + number * Parts::run,
          .count = (runs_per_slice_ + (number < longer_slices_ ? 1 : 0)) * Parts::run,
          .gap = (slices_ - 1) * Parts::run};
}

// The sample has the old splits outside the runs, too.
void MexSearch::sample() {
  const ValueTable& values = old_->values;
  const std::size_t end_of_runs = first_part_ + runs_ * Parts::run;
  const std::size_t to_list = SplitSieve::parts_to_list(values, old_->bound);
  std::vector<Parts> listed;
  std::vector<Parts> sifted;
  for (std::size_t number = 0, count = 0; number < sampled_slices_; ++number) {
    for (Parts rest = slice(number); rest.count > 0;) {
      const std::size_t most = count < to_list ? Parts::run : std::min(longest_sift, count);
      const Parts piece{rest.first, std::min(rest.count, most), rest.gap};
      (count < to_list ? listed : sifted).push_back(piece);
      count += piece.count;
      rest = {rest.first + rest.offset(piece.count), rest.count - piece.count, rest.gap};
    }
  }
  for (std::size_t total = first_total_; total < first_total_ + totals_.size(); ++total) {
    marks_.start(old_->bound);
    marks_.add(values, total, std::max(total + 1, old_->end + 1) - old_->end, first_part_);
    marks_.add(values, total, end_of_runs, (total + 1) / 2);
    for (const Parts& run : listed) marks_.add(values, total, run.first, run.first + run.count);
    marks_.move_to({found(total), words_});
  }
  for (const Parts& piece : sifted) {
    for (std::size_t total = first_total_; total < first_total_ + totals_.size(); ++total) {
      old_->sieve.sift_parts(total, piece, {found(total), words_});
    }
  }
}

std::uint32_t MexSearch::next_value() {
  const ValueTable& values = old_->values;
  const std::size_t heap = next_heap_++;
  for (; first_total_ + totals_with_new_parts_ + old_->shape.splits.front() <= heap;
       ++totals_with_new_parts_) {
    const std::size_t total = first_total_ + totals_with_new_parts_;
    values.visit([&, set = found(total)](auto value_of) {
      for (std::size_t part = old_->end; part < total; ++part) {
        set_bit(set, value_of[part] ^ value_of[total - part]);
      }
    });
  }
  for (const std::uint32_t taken : old_->shape.takes)
    set_bit(unsplit_options_.data(), values[heap - taken]);
  // It needs more rounds only if a new option has taken the place of its mex.
  OpenHeap open{heap};
  for (std::size_t offers = 1; offer_missing_values(open, offers); offers = fewest_offers) {
    if (offers > 1) run_round();
  }
  for (const std::uint32_t taken : old_->shape.takes)
    unsplit_options_[values[heap - taken] / 64] = 0;
  return open.least;
}

void MexSearch::search() {
  for (std::size_t offers = most_offers;; offers = std::max(fewest_offers, offers / 2)) {
    auto kept = open_.begin();
    for (OpenHeap& open : open_) {
      if (offer_missing_values(open, offers)) *kept++ = open;
    }
    open_.erase(kept, open_.end());
    if (open_.empty()) return;
    run_round();
  }
}

// Asks the heap's totals for its least missing values. Returns false if the first is its mex.
bool MexSearch::offer_missing_values(OpenHeap& open, std::size_t most) {
  const CodeShape& shape = old_->shape;
  option_sets_.assign(1, unsplit_options_.data());
  for (const std::uint32_t taken : shape.splits) option_sets_.push_back(found(open.heap - taken));
  const bool splits_in_halves = std::ranges::any_of(
      shape.equal_splits, [&](std::uint32_t taken) { return (open.heap - taken) % 2 == 0; });
  std::array<std::uint16_t, most_offers + 1 + 68> room;
  std::span<std::uint16_t> missing(
      room.data(), least_missing(option_sets_, open.least / 64, words_, most + 1, room.data()));
  if (!missing.empty() && missing[0] == 0 && splits_in_halves) missing = missing.subspan(1);
  open.least = missing.empty() ? old_->bound : missing[0];
  if (missing.empty()) return false;

  bool is_open = false;
  const std::size_t last_column = old_->cut.columns() - 1;
  for (const std::uint32_t taken : shape.splits) {
    if (has_bit({decided(open.heap - taken), words_}, open.least)) continue;
    is_open = true;
    Total& total = totals_[open.heap - taken - first_total_];
    total.is_needed = true;
    for (const std::uint16_t value : missing) {
      std::uint16_t& offer = total.wanted.offers[value & last_column];
      offer = std::min(offer, value);
    }
  }
  return is_open;
}

void MexSearch::run_round() {
  old_->budget.check();
  // In each lap the rounds start short and double, and end at the same slices.
  const std::size_t lap = slices_ - sampled_slices_;
  const std::size_t place = clock_ % lap;
  const std::size_t shortest = (lap + 7) / 8;
  const std::size_t length = std::min(lap - place, std::max(shortest, place));

  filtered_.clear();
  for (std::size_t i = 0; i < totals_.size(); ++i) {
    Total& total = totals_[i];
    if (!std::exchange(total.is_needed, false)) continue;
    if (total.filtered_until != clock_) total.wanted.values.fill(Wanted::none);  // It starts anew.
    total.wanted.take_offers(clock_);
    total.filtered_until = clock_ + length;
    filtered_.push_back(
        {old_->cut_table.larger_parts(first_total_ + i), &total.wanted, found(first_total_ + i)});
  }
  for (std::size_t i = place; i < place + length; ++i) {
    filter(old_->cut_table.smaller_parts(), slice(sampled_slices_ + i), filtered_);
  }
  clock_ += length;
  if (clock_ < lap) return;
  for (const FilteredTotal& total : filtered_)
    total.wanted->insert_older(clock_ - lap, total.found + words_);
}

}  // namespace grundy::take_and_break
