// A position is expanded by running its rules. If some options are unsolved, they go on a stack,
// smallest on top, and the position is expanded again after them. So no move is ever stored, a
// step of a chain takes 8 bytes of stack, and where positions are met in ascending order each is
// expanded once. Only a cycle needs its moves laid out, which a Closure does.

#include "search/search.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "grundy/error.hpp"
#include "search/closure.hpp"

namespace grundy {

class Search::Impl final : OptionSink {
 public:
  Impl(std::shared_ptr<RuleRunner> runner, Budget& budget)
      : runner_(std::move(runner)),
        budget_(budget),
        limit_(budget),
        memo_(runner_->rules().arity(), budget),
        ranks_(budget, "the search"),
        stack_(budget, "the search"),
        reached_(budget, "the search"),
        endless_options_(budget, "the search") {}

  std::optional<GeneralValue> value(Numbers position, Effort effort) {
    const Key key = memo_.table.key_of(position);
    if (!memo_[key].is_solved() && !limit_.run(effort, [&] { solve(key); })) {
      return std::nullopt;
    }
    return memo_.value(memo_[key]);
  }

  std::optional<GeneralValue> value_within(Numbers position, std::uint64_t steps) {
    const Key key = memo_.table.key_of(position);
    if (!memo_[key].is_solved() && !limit_.run_until(budget_.steps() + steps, [&] { solve(key); }))
      return std::nullopt;
    return memo_.value(memo_[key]);
  }

  bool value_run(std::vector<std::int64_t> position, std::span<std::uint32_t> values) {
    const std::int64_t first = position.back();
    for (std::int64_t i = 0; i < std::ssize(values); ++i) {
      position.back() = first + i;
      if (!runner_->rules().is_legal(position)) return false;
    }
    position.back() = first;
    limit_.run(Effort::full, [&] {
      while (!(values = values.subspan(sweep(position, values))).empty()) {
        const Key key = memo_.table.key_of(position);
        solve(key);
        if (!memo_[key].is_finite()) break;
        values.front() = memo_[key].payload();
        values = values.subspan(1);
        ++position.back();
      }
    });
    return values.empty();
  }

  std::uint32_t rank(Numbers position) {
    value(position, Effort::full);
    const Key key = memo_.table.key_of(position);
    const MemoEntry::Kind kind = memo_[key].kind();
    if (kind == MemoEntry::Kind::endless) return Labelling::none;
    if (kind != MemoEntry::Kind::loopy) return 0;
    if (ranks_.find(key) == nullptr) {
      limit_.run(Effort::full, [&] {
        const Closure closure(*runner_, key, Closure::Purpose::ranks, memo_, limit_, budget_);
        closure.record_ranks(Labelling(closure.graph(), budget_), ranks_);
      });
    }
    return *ranks_.find(key);
  }

 private:
  static constexpr std::size_t expansions_between_reports = 64;

  /// An option with one endless part.
  struct EndlessOption {
    MemoEntry part;
    std::uint32_t rest;
  };

  /// What one expansion has met.
  struct Expansion {
    std::size_t unsolved = 0;
    bool win = false;
    bool cycle = false;
    bool loopy_option = false;
    bool endless_option = false;
    bool option_without_exit = false;

    bool is_plain() const {
      return unsolved == 0 && !win && !cycle && !loopy_option && !endless_option;
    }
  };

  // In a table most positions lie in the box and have only acyclic, solved options. Those need no
  // key and no stack. Steps `position` past a run of them, and returns its length.
  std::size_t sweep(std::span<std::int64_t> position, std::span<std::uint32_t> values) {
    detail::DenseView view = fresh_view();
    if (!view.holds(position)) return 0;
    std::uint32_t* const first = memo_.table.place(view.index_of(position));
    const std::uint64_t stamps_left = MemoEntry::payload_limit - 1 - stamp_;
    std::uint32_t* const end =
        first + std::min<std::uint64_t>({values.size(), view.side - position.back(), stamps_left});
    const std::uint32_t bound = memo_.value_bound();
    std::uint32_t* place = first;
    for (; place != end; ++place, ++position.back()) {
      if (*place < detail::DenseView::no_value) continue;
      if (*place != PositionTable::blank) break;
      view.stamp = ++stamp_;
      detail::TableRun table_run{place, std::min(place + expansions_between_reports, end - 1),
                                 &position.back(), &stamp_, bound};
      run_rules(position, view, &table_run);
      count_swept(table_run.place - place);
      place = table_run.place;
      const std::uint32_t value = mex();
      if (!expansion_.is_plain() || value >= bound) break;
      *place = value;
      memo_.table.count_filled(1);
      ++solved_;
    }
    std::copy(first, place, values.begin());
    return place - first;
  }

  void count_swept(std::uint64_t positions) {
    memo_.table.count_filled(positions);
    budget_.count_steps(positions);
    solved_ += positions;
    unreported_ += positions;
  }

  void solve(Key root) try {
    stack_.clear();
    for (stack_.push_back(root); !stack_.empty();) {
      const Key key = stack_.back();
      if (memo_[key].is_solved()) {
        stack_.pop_back();
      } else {
        expand(key);
      }
    }
  } catch (OutOfReach& refusal) {
    constexpr std::uint64_t suspect_moves = 100'000;
    const std::uint64_t moves = abandon_stack();
    if (moves > suspect_moves && largest_number(stack_.back()) > largest_number(root)) {
      refusal.rephrase(
          fmt::format("{}. A line of play had gone on for {} moves, and its numbers grew; if play "
                      "must end, bound the moves",
                      refusal.what(), moves));
    }
    throw;
  } catch (...) {
    abandon_stack();
    throw;
  }

  // A later question must not take the open positions for a cycle. Returns their count.
  std::uint64_t abandon_stack() {
    std::uint64_t open = 0;
    for (const Key key : stack_) {
      if (memo_[key].kind() != MemoEntry::Kind::open) continue;
      memo_.set(key, MemoEntry::Kind::queued);
      ++open;
    }
    return open;
  }

  std::int64_t largest_number(Key key) {
    memo_.table.numbers_of(key, numbers_);
    return numbers_.empty() ? 0 : std::ranges::max(numbers_);
  }

  void run_rules(Numbers position, const detail::DenseView& view,
                 detail::TableRun* table_run = nullptr) {
    limit_.step();
    if (++unreported_ >= expansions_between_reports) {
      unreported_ = 0;
      budget_.report({"positions searched", solved_});
    }
    expansion_ = {};
    endless_options_.clear();
    runner_->run(*this, position, view, table_run);
  }

  void expand(Key key) {
    memo_.set(key, MemoEntry::Kind::open);
    memo_.table.numbers_of(key, numbers_);
    const std::size_t height = stack_.size();
    run_rules(numbers_, fresh_view());
    if (expansion_.win || expansion_.cycle) stack_.resize(height);
    if (expansion_.win) {
      memo_.set(key, MemoEntry::Kind::instant);
    } else if (expansion_.cycle) {
      Closure closure(*runner_, key, Closure::Purpose::values, memo_, limit_, budget_);
      closure.record_values(Labelling(closure.graph(), budget_));
    } else if (expansion_.unsolved > 0) {
      std::sort(stack_.begin() + height, stack_.end(), std::greater());
    } else {
      conclude(key);
    }
  }

  detail::DenseView fresh_view() {
    if (++stamp_ == MemoEntry::payload_limit) {
      reached_.clear();
      stamp_ = 1;
    }
    reached_.resize(std::size_t{memo_.value_bound()} + 1);
    detail::DenseView view = memo_.table.dense_view();
    view.reached = reached_.data();
    view.stamp = stamp_;
    return view;
  }

  void win() override { expansion_.win = true; }

  void option(std::span<const Part> parts) override {
    limit_.step();
    bool is_solved = true;
    std::uint32_t total = 0;
    std::int64_t endless_copies = 0;
    MemoEntry endless = MemoEntry::Kind::blank;
    for (const Part& part : parts) {
      if (is_nothing(part)) continue;
      const Key key = memo_.table.key_of(part.numbers());
      const MemoEntry entry = memo_[key];
      if (entry.kind() == MemoEntry::Kind::instant) return;
      expansion_.loopy_option |= entry.kind() == MemoEntry::Kind::loopy;
      if (entry.is_finite()) {
        total ^= part.copies() % 2 != 0 ? entry.payload() : 0;
      } else if (entry.is_solved()) {
        endless_copies += std::min<std::int64_t>(part.copies(), 2);
        endless = entry;
        expansion_.endless_option = true;
      } else {
        is_solved = false;
        meet_unsolved(key, entry);
      }
    }
    if (!is_solved) return;
    if (endless_copies == 0) reached_[total] = stamp_;
    if (endless_copies == 1) endless_options_.push_back({endless, total});
    if (endless_copies > 1) expansion_.option_without_exit = true;
  }

  void meet_unsolved(Key key, MemoEntry entry) {
    constexpr std::size_t most_new_options = 2'000'000;
    const MemoEntry queued(MemoEntry::Kind::queued, stamp_);
    if (entry.kind() == MemoEntry::Kind::open) {
      expansion_.cycle = true;
    } else if (entry.bits() != queued.bits() ||
               expansion_.unsolved == 0) {  // Stamps do come round.
      if (++expansion_.unsolved > most_new_options) {
        throw OutOfReach(
            "a position has more than the search's limit of 2e6 unsolved options; ask for a "
            "smaller one");
      }
      memo_.set(key, queued);
      stack_.push_back(key);
    }
  }

  std::uint32_t mex() const {
    std::uint32_t least = 0;
    while (reached_[least] == stamp_) ++least;
    return least;
  }

  // The mex is the value if the opponent can come back to it from every endless option.
  void conclude(Key key) {
    ++solved_;
    const std::uint32_t least = mex();
    const auto can_return = [&](const EndlessOption& option) {
      return std::ranges::binary_search(memo_.exits(option.part), least ^ option.rest);
    };
    if (!expansion_.option_without_exit && std::ranges::all_of(endless_options_, can_return)) {
      memo_.set_finite(
          key, expansion_.is_plain() ? MemoEntry::Kind::acyclic : MemoEntry::Kind::loopy, least);
      return;
    }
    std::vector<std::uint32_t> exits;
    for (std::uint32_t value = 0; value < reached_.size(); ++value) {
      if (reached_[value] == stamp_) exits.push_back(value);
    }
    memo_.set_endless(key, exits);
  }

  std::shared_ptr<RuleRunner> runner_;
  Budget& budget_;
  StepLimit limit_;
  Memo memo_;
  WordMap ranks_;
  ClaimedVector<Key> stack_;
  std::uint64_t unreported_ = 0;
  std::uint64_t solved_ = 0;

  std::vector<std::int64_t> numbers_;
  Expansion expansion_;
  std::uint32_t stamp_ = 0;
  ClaimedVector<std::uint32_t> reached_;
  ClaimedVector<EndlessOption> endless_options_;
};

Search::Search(std::shared_ptr<RuleRunner> runner, Budget& budget)
    : impl_(std::make_unique<Impl>(std::move(runner), budget)) {}

Search::Search(Rules rules, Budget& budget)
    : Search(std::make_shared<RuleRunner>(std::move(rules), RuleSource::built_in, budget), budget) {
}

Search::~Search() = default;

std::optional<GeneralValue> Search::value(Numbers position, Effort effort) {
  return impl_->value(position, effort);
}

std::optional<GeneralValue> Search::value_within(Numbers position, std::uint64_t steps) {
  return impl_->value_within(position, steps);
}

bool Search::value_run(std::vector<std::int64_t> first, std::span<std::uint32_t> values) {
  return impl_->value_run(std::move(first), values);
}

std::uint32_t Search::rank(Numbers position) { return impl_->rank(position); }

}  // namespace grundy
