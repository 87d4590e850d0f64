#include "cli/progress_bar.hpp"

#include <algorithm>
#include <cstdio>

#include "core/text.hpp"

namespace grundy::cli {

void ProgressBar::show(const Progress& progress) {
  const Clock::time_point now = Clock::now();
  if (now < next_draw_) return;
  next_draw_ = now + std::chrono::milliseconds(100);
  std::string text = fmt::format("{}: {}", progress.task, progress.done);
  if (progress.total != 0) {
    constexpr int width = 20;
    const double share =
        std::min(1.0, static_cast<double>(progress.done) / static_cast<double>(progress.total));
    text = fmt::format("[{:{}}] {:3.0f}% {}",
                       std::string(static_cast<std::size_t>(share * width), '#'), width,
                       100 * share, text);
  }
  const auto seconds = std::chrono::duration_cast<std::chrono::seconds>(now - start_).count();
  std::fputs(fmt::format("\r{}, {} s\x1b[K", text, seconds).c_str(), stderr);
  is_drawn_ = true;
}

void ProgressBar::erase() {
  if (is_drawn_) std::fputs("\r\x1b[K", stderr);
  is_drawn_ = false;
  next_draw_ = Clock::now() + std::chrono::seconds(1);
}

}  // namespace grundy::cli
