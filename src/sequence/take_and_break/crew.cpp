#include "sequence/take_and_break/crew.hpp"

#include <algorithm>
#include <chrono>
#include <system_error>
#include <utility>

namespace grundy::take_and_break {

Crew::~Crew() {
  {
    const std::scoped_lock lock(mutex_);
    dismissed_ = true;
    announce();
  }
  for (std::thread& helper : helpers_) helper.join();
}

void Crew::run(std::size_t count, const std::function<void(std::size_t)>& task) {
  if (count == 1) return task(0);
  hire(std::min<std::size_t>(threads_, count) - 1);
  std::unique_lock lock(mutex_);
  task_ = &task;
  count_ = count;
  begun_ = ended_ = 0;
  announce();
  take_tasks(lock);
  await(lock, [&] { return ended_ == count_; });
  if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

void Crew::hire(std::size_t helpers) {
  try {
    while (helpers_.size() < helpers) helpers_.emplace_back(&Crew::help, this);
  } catch (const std::system_error&) {
    threads_ = helpers_.size() + 1;
  }
}

void Crew::help() {
  std::unique_lock lock(mutex_);
  while (!dismissed_) {
    take_tasks(lock);
    await(lock, [&] { return dismissed_ || begun_ < count_; });
  }
}

void Crew::take_tasks(std::unique_lock<std::mutex>& lock) {
  while (begun_ < count_) {
    const std::size_t index = begun_++;
    std::exception_ptr failure;
    lock.unlock();
    try {
      (*task_)(index);
    } catch (...) {
      failure = std::current_exception();
    }
    lock.lock();
    if (failure) failure_ = std::move(failure);
    if (++ended_ == count_) announce();
  }
}

// Most waits are shorter than it takes to wake a thread, so a thread first watches for a moment,
// offering its core to others as it does.
template <class Condition>
void Crew::await(std::unique_lock<std::mutex>& lock, Condition condition) {
  using Clock = std::chrono::steady_clock;
  const Clock::time_point bedtime = Clock::now() + std::chrono::microseconds(200);
  while (!condition() && Clock::now() < bedtime) {
    const unsigned seen = changes_;
    lock.unlock();
    while ((changes_ == seen || !lock.try_lock()) && Clock::now() < bedtime) {
      std::this_thread::yield();
    }
    if (!lock.owns_lock()) lock.lock();
  }
  changed_.wait(lock, condition);
}

void Crew::announce() {
  ++changes_;
  changed_.notify_all();
}

}  // namespace grundy::take_and_break
