#include "script/watchdog.hpp"

#include <csignal>

#include "grundy/error.hpp"

namespace grundy {
namespace {

thread_local std::atomic<Watchdog*> on_watch = nullptr;  // A handler can reach nothing else.

bool has_ended(const Budget& budget) try {
  budget.check();
  return false;
} catch (const Error&) {
  return true;
}

}  // namespace

Watchdog::~Watchdog() {
  if (!thread_.joinable()) return;
  {
    const std::scoped_lock lock(mutex_);
    is_done_ = true;
  }
  wake_.notify_one();
  thread_.join();
}

int Watchdog::call(lua_State* lua, int arguments, int results) {
  if (!thread_.joinable() && budget_.can_end()) thread_ = std::thread([this] { watch(); });
  running_.store(lua, std::memory_order_relaxed);
  Watchdog* const outer = on_watch.load(std::memory_order_relaxed);
  on_watch.store(this, std::memory_order_relaxed);
  const int status = lua_pcall(lua, arguments, results, 0);
  on_watch.store(outer, std::memory_order_relaxed);
  running_.store(nullptr, std::memory_order_relaxed);
  return status;
}

void Watchdog::on_signal(int /*signal*/) {
  const Watchdog* const self = on_watch.load(std::memory_order_relaxed);
  if (self != nullptr) lua_sethook(self->running_, self->stop_, LUA_MASKCOUNT | LUA_MASKCALL, 1);
}

void Watchdog::watch() {
  std::unique_lock lock(mutex_);
  while (!wake_.wait_for(lock, std::chrono::milliseconds(50), [this] { return is_done_; })) {
    if (running_.load(std::memory_order_relaxed) == nullptr || !has_ended(budget_)) continue;
    struct sigaction action{};
    action.sa_handler = on_signal;
    action.sa_flags = SA_RESTART;
    sigaction(SIGURG, &action, nullptr);
    pthread_kill(owner_, SIGURG);
  }
}

}  // namespace grundy
