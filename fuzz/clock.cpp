// The linker puts this in the place of steady_clock::now. A second passes each time the library
// looks, so a time limit ends an input at the same point on every run.

#include <chrono>
#include <thread>

namespace grundy::fuzz {
namespace {

using Time = std::chrono::steady_clock::time_point;

const std::thread::id asking_thread = std::this_thread::get_id();

}  // namespace

Time real_time() asm("__real__ZNSt6chrono3_V212steady_clock3nowEv");
Time counted_time() asm("__wrap__ZNSt6chrono3_V212steady_clock3nowEv");

// Lua's watchdog sleeps by the real clock. That is years behind, so it never finds the time up, and
// scripts end by their steps.
Time counted_time() {
  if (std::this_thread::get_id() != asking_thread) return real_time();
  static Time time(std::chrono::years(50));
  return time += std::chrono::seconds(1);
}

}  // namespace grundy::fuzz
