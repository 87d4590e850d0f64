#pragma once

#include <atomic>
#include <condition_variable>
#include <cstddef>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace grundy::take_and_break {

/// Threads that share rounds of short tasks with the thread that calls them.
///
/// The caller takes whatever no helper has begun, so it never waits for one to be given a core.
class Crew {
 public:
  /// No helper starts before a round has tasks for it.
  explicit Crew(unsigned threads) : threads_(threads) {}
  Crew(const Crew&) = delete;
  Crew& operator=(const Crew&) = delete;
  ~Crew();

  /// With the caller.
  unsigned threads() const { return threads_; }

  /// Runs task(0) on this thread and task(1), ..., task(count - 1) on any, begun in that order.
  /// Returns, or throws what a task threw, when all have ended.
  void run(std::size_t count, const std::function<void(std::size_t)>& task);

 private:
  void hire(std::size_t helpers);
  void help();
  void take_tasks(std::unique_lock<std::mutex>& lock);
  template <class Condition>
  void await(std::unique_lock<std::mutex>& lock, Condition condition);
  void announce();

  unsigned threads_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::atomic<unsigned> changes_ = 0;
  const std::function<void(std::size_t)>* task_ = nullptr;
  std::size_t count_ = 0;
  std::size_t begun_ = 0;
  std::size_t ended_ = 0;
  std::exception_ptr failure_;
  bool dismissed_ = false;
  std::vector<std::thread> helpers_;
};

}  // namespace grundy::take_and_break
