#include "questions/long_runs/survey.hpp"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <future>
#include <mutex>
#include <utility>
#include <vector>

#include "core/text.hpp"
#include "grundy/error.hpp"
#include "questions/inquiry.hpp"
#include "questions/period.hpp"

namespace grundy {
namespace {

// Threads that take one game after another, and pile up the results.
class Surveyors {
 public:
  Surveyors(std::span<const std::string> games, const SurveyTerms& terms)
      : games_(games), terms_(terms) {}
  Surveyors(const Surveyors&) = delete;
  Surveyors& operator=(const Surveyors&) = delete;
  ~Surveyors() { stop(); }

  void start(const Budget& budget) {
    const auto count =
        static_cast<unsigned>(std::min<std::size_t>(budget.threads(), games_.size()));
    for (unsigned i = 0; i < count; ++i) {
      const Limits share{.threads = budget.threads() / count,
                         .memory = budget.memory_left() / count,
                         .cancel = &stopping_};
      threads_.push_back(std::async(std::launch::async, [this, share] { work(share); }));
    }
  }

  /// Waits a moment, and returns whether all threads have ended. Throws what ended one.
  bool have_ended() {
    constexpr std::chrono::milliseconds moment(20);
    while (!threads_.empty() && threads_.back().wait_for(moment) == std::future_status::ready) {
      std::future<void> ended = std::move(threads_.back());
      threads_.pop_back();
      ended.get();
    }
    return threads_.empty();
  }

  void stop() {
    stopping_ = true;
    threads_.clear();  // Their destructors join.
  }

  std::vector<SurveyResult> take_results() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(results_, {});
  }

 private:
  void work(const Limits& limits) {
    for (std::size_t game = next_++; game < games_.size() && !stopping_; game = next_++) {
      SurveyResult result = survey_game(games_[game], terms_, limits);
      const std::scoped_lock lock(mutex_);
      results_.push_back(std::move(result));
    }
  }

  std::span<const std::string> games_;
  const SurveyTerms& terms_;
  std::atomic<std::size_t> next_ = 0;
  std::atomic<bool> stopping_ = false;
  std::mutex mutex_;
  std::vector<SurveyResult> results_;
  std::vector<std::future<void>> threads_;
};

}  // namespace

SurveyResult survey_game(const std::string& notation, const SurveyTerms& terms, Limits limits) {
  SurveyResult result{.game = notation, .rules = notation, .last = terms.last};
  limits.seconds = terms.seconds_each;
  Budget budget(std::move(limits));
  try {
    Inquiry inquiry({budget});
    const Game& game = inquiry.catalogue().game(notation);
    result.game = game.name();
    result.rules = game.identity();
    result.outcome = find_period(inquiry.solver(), game, terms.last);
  } catch (const std::exception&) {
    using enum Failure::Kind;
    Failure failure = current_failure();
    if (failure.kind == out_of_time) {
      failure.message =
          fmt::format("no answer within {:g} s; raise --time-each", *terms.seconds_each);
    } else if (failure.kind != bad_input && failure.kind != out_of_reach) {
      throw;
    }
    result.outcome = std::move(failure);
  }
  return result;
}

void survey_on_threads(std::span<const std::string> games, const SurveyTerms& terms, Budget& budget,
                       const std::function<void(const SurveyResult&)>& receive) {
  Surveyors surveyors(games, terms);
  std::uint64_t done = 0;
  const auto deliver = [&] {
    for (const SurveyResult& result : surveyors.take_results()) {
      receive(result);
      ++done;
    }
  };
  surveyors.start(budget);
  while (!surveyors.have_ended()) {
    deliver();
    try {
      budget.report({"games", done, games.size()});
    } catch (const Error&) {
      surveyors.stop();
      deliver();
      throw;
    }
  }
  deliver();
}

}  // namespace grundy
