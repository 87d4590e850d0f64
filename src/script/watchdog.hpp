#pragma once

#include <pthread.h>

#include <atomic>
#include <condition_variable>
#include <lua.hpp>
#include <mutex>
#include <thread>

#include "core/budget.hpp"

namespace grundy {

/// Stops a script that is still running when its Budget ends.
///
/// A hook that is always set would halve Lua's speed, and the one safe way to set it while a script
/// runs is from a signal handler. So a thread watches the Budget, and only once that has ended does
/// it send SIGURG, which is otherwise ignored, to the thread of the script.
class Watchdog {
 public:
  Watchdog(const Budget& budget, lua_Hook stop) : budget_(budget), stop_(stop) {}
  Watchdog(const Watchdog&) = delete;
  Watchdog& operator=(const Watchdog&) = delete;
  ~Watchdog();

  /// lua_pcall, under watch.
  int call(lua_State* lua, int arguments, int results);

 private:
  static void on_signal(int signal);
  void watch();

  const Budget& budget_;
  lua_Hook stop_;
  std::atomic<lua_State*> running_ = nullptr;
  pthread_t owner_ = pthread_self();

  std::mutex mutex_;
  std::condition_variable wake_;
  bool is_done_ = false;
  std::thread thread_;
};

}  // namespace grundy
