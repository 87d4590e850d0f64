#pragma once

#include <future>
#include <vector>

namespace grundy {

/// Runs work(0) on this thread and work(1), ..., work(threads - 1) on new ones, and waits for all.
/// If one throws, it calls `stop_others()`, and throws the same.
template <class Stop, class Work>
void run_as_team(unsigned threads, const Stop& stop_others, const Work& work) {
  const auto stopping_on_failure = [&](const auto& job) {
    try {
      job();
    } catch (...) {
      stop_others();
      throw;
    }
  };
  std::vector<std::future<void>> helpers;
  helpers.reserve(threads);
  stopping_on_failure([&] {
    for (unsigned member = 1; member < threads; ++member) {
      helpers.push_back(std::async(std::launch::async,
                                   [&, member] { stopping_on_failure([&] { work(member); }); }));
    }
    work(0U);
  });
  for (std::future<void>& helper : helpers) helper.get();
}

}  // namespace grundy
