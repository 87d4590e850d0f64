#include "misere/quotient/floor.hpp"

#include <algorithm>
#include <array>
#include <numeric>

#include "core/text.hpp"
#include "core/words.hpp"
#include "grundy/error.hpp"
#include "misere/quotient.hpp"

namespace grundy::misere {
namespace {

// Positions with distinct slices are in distinct classes.
void check_slice_count(std::uint64_t count) {
  if (count <= Quotient::largest_order) return;
  throw OutOfReach(fmt::format(
      "the misère quotient has about {} elements or more, and may be infinite; ask for less",
      Quotient::largest_order));
}

std::size_t least_period_of_cycle(std::span<const Slice> terms) {
  for (std::size_t period = 1; 2 * period <= terms.size(); ++period) {
    const std::span later = terms.subspan(period);
    if (std::equal(later.begin(), later.end(), terms.begin()) && terms.size() % period == 0) {
      return period;
    }
  }
  return terms.size();
}

}  // namespace

Lasso common_lasso(Lasso a, Lasso b) {
  a.tail = std::max(a.tail, b.tail);
  if (a.period == b.period || b.period == 1) return a;
  a.period = a.period == 1 ? b.period : std::lcm(a.period, b.period);
  check_slice_count(a.period);
  return a;
}

Floor::Floor(MemoryClaim& claim) : claim_(claim), nodes_(first_slices), meeting_(first_slices) {
  nodes_[only_empty_sum].has_empty_sum = true;
  set_meeting(only_empty_sum, only_empty_sum);
}

Floor::Floor(const Floor* below, MemoryClaim& claim)
    : below_(below), claim_(claim), generators_(below->generators_ + 1) {
  prepend(only_empty_sum, intern_cycle(std::array{nothing}));
}

Slice Floor::intern(std::span<const Slice> terms, std::size_t tail) {
  Slice slice = intern_cycle(terms.subspan(tail));
  while (tail > 0) slice = prepend(terms[--tail], slice);
  return slice;
}

Slice Floor::prepend(Slice term, Slice rest) {
  for (Slice known = newest_with(term); known != no_slice; known = nodes_[known].sibling) {
    if (nodes_[known].rest == rest) return known;
  }
  make_room(1);
  append({.first_term = term,
          .rest = rest,
          .tail = static_cast<std::uint16_t>(nodes_[rest].tail + 1),
          .period = nodes_[rest].period});
  return static_cast<Slice>(size() - 1);
}

Slice Floor::intern_cycle(std::span<const Slice> terms) {
  terms = terms.first(least_period_of_cycle(terms));
  for (Slice known = newest_with(terms[0]); known != no_slice; known = nodes_[known].sibling) {
    if (nodes_[known].tail != 0 || nodes_[known].period != terms.size()) continue;
    std::size_t same = 1;
    for (Slice at = rest(known); at != known && first_term(at) == terms[same]; at = rest(at))
      ++same;
    if (same == terms.size()) return known;
  }
  make_room(terms.size());
  const std::size_t first = size();
  for (std::size_t at = 0; at < terms.size(); ++at) {
    append({.first_term = terms[at],
            .rest = static_cast<Slice>(first + (at + 1) % terms.size()),
            .period = static_cast<std::uint16_t>(terms.size())});
  }
  return static_cast<Slice>(first);
}

Slice Floor::newest_with(Slice first_term) const {
  return first_term < newest_by_term_.size() ? newest_by_term_[first_term] : no_slice;
}

void Floor::make_room(std::size_t slices) {
  check_slice_count(size() + slices);
  // Each takes a node, its shifts, and a row and a column of bits, in vectors that may be half
  // empty; and the Tower has a few words for it.
  claim_.grow(slices * (128 + 2 * (generators_ * sizeof(Slice) + (size() + slices) / 4)));
}

void Floor::append(Node node) {
  node.has_empty_sum = below_->has_empty_sum(node.first_term);
  node.sibling = newest_with(node.first_term);
  newest_by_term_.resize(below_->size(), no_slice);
  newest_by_term_[node.first_term] = static_cast<Slice>(size());
  nodes_.push_back(node);
}

void Floor::close() {
  Budget& budget = claim_.budget();
  while (meeting_.size() < size()) {
    const auto slice = static_cast<Slice>(meeting_.size());
    budget.check();
    shifts_.resize((slice + 1) * generators_);
    for (Generator generator = 0; generator < generators_; ++generator) {
      shifts_[slice * generators_ + generator] = find_shift(slice, generator);
    }
    meeting_.emplace_back();
    for (Slice other = 0; other <= slice; ++other) {
      if (find_meeting(slice, other)) set_meeting(slice, other);
    }
    budget.count_steps(1 + (generators_ + slice) / 8);
  }
}

Slice Floor::find_shift(Slice slice, Generator generator) {
  const Node node = nodes_[slice];
  if (generator + 1 == generators_) return node.rest;
  if (node.tail > 0) {
    return prepend(below_->shift(node.first_term, generator), shift(node.rest, generator));
  }
  const auto before = static_cast<Slice>(slice - 1);
  if (slice > 0 && rest(before) == slice) return rest(shift(before, generator));
  cycle_.resize(node.period);
  for (Slice& term : cycle_) {
    term = below_->shift(first_term(slice), generator);
    slice = rest(slice);
  }
  return intern_cycle(cycle_);
}

bool Floor::find_meeting(Slice newest, Slice other) const {
  const auto [tail, period] = common_lasso(lasso(newest), lasso(other));
  Slice slice = newest;
  for (std::uint32_t term = 0; term < tail + period; ++term) {
    if (below_->meets(first_term(slice), first_term(other))) return true;
    slice = rest(slice);
    other = rest(other);
    if (slice < newest && other < newest) return meets(slice, other);
  }
  return false;
}

bool Floor::meets(Slice a, Slice b) const {
  return b / 64U < meeting_[a].size() && has_bit(meeting_[a], b);
}

void Floor::set_meeting(Slice a, Slice b) {
  for (const auto& [row, column] : {std::pair(a, b), std::pair(b, a)}) {
    if (meeting_[row].size() <= column / 64U) meeting_[row].resize(column / 64 + 1);
    meeting_[row][column / 64] |= std::uint64_t{1} << column % 64;
  }
}

}  // namespace grundy::misere
