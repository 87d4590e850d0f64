#pragma once

#include <condition_variable>
#include <cstdint>
#include <mutex>
#include <optional>
#include <vector>

namespace grundy::subtraction {

/// Lets threads carry the values 0, 1, 2, ... through a row of strips, so that each strip sees
/// the values in order. A strip closes when it wants no more. Waiting threads sleep.
class Relay {
 public:
  Relay(std::size_t strips, std::uint32_t bound) : turns_(strips), open_(strips), bound_(bound) {}

  /// The next value that nobody carries, while there is a use for one.
  std::optional<std::uint32_t> take_value() {
    const std::scoped_lock lock(mutex_);
    if (open_ == 0 || next_value_ == bound_) return std::nullopt;
    return next_value_++;
  }

  bool is_open(std::size_t strip) {
    const std::scoped_lock lock(mutex_);
    return turns_[strip] != closed;
  }

  /// Waits until all smaller values have passed the strip. Returns whether it is still open.
  bool await_turn(std::size_t strip, std::uint32_t value) {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return turns_[strip] >= value; });
    return turns_[strip] != closed;
  }

  void end_turn(std::size_t strip, bool stays_open) {
    const std::scoped_lock lock(mutex_);
    if (turns_[strip] == closed) return;
    turns_[strip] = stays_open ? turns_[strip] + 1 : closed;
    open_ -= stays_open ? 0 : 1;
    changed_.notify_all();
  }

  /// Closes every strip, which sends all threads home.
  void abandon() {
    const std::scoped_lock lock(mutex_);
    turns_.assign(turns_.size(), closed);
    open_ = 0;
    changed_.notify_all();
  }

 private:
  static constexpr std::uint32_t closed = UINT32_MAX;

  std::mutex mutex_;
  std::condition_variable changed_;
  std::vector<std::uint32_t> turns_;
  std::size_t open_;
  std::uint32_t next_value_ = 0;
  std::uint32_t bound_;
};

}  // namespace grundy::subtraction
