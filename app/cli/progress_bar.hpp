#pragma once

#include <chrono>

#include "grundy/limits.hpp"

namespace grundy::cli {

/// One line on stderr, which appears after a second of work.
class ProgressBar {
 public:
  ProgressBar() = default;
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar() { erase(); }

  void show(const Progress& progress);

  /// Makes way for other output, and stays away for a second.
  void erase();

 private:
  using Clock = std::chrono::steady_clock;

  Clock::time_point start_ = Clock::now();
  Clock::time_point next_draw_ = start_ + std::chrono::seconds(1);
  bool is_drawn_ = false;
};

}  // namespace grundy::cli
