#include "harness.hpp"

#include <sys/mman.h>

#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <map>

#include "core/text.hpp"
#include "grundy/error.hpp"

namespace grundy::fuzz {
namespace {

auto chosen_target() {
  const std::map<std::string_view, void (*)(std::string_view)> targets{
      {"notation", fuzz_notation},
      {"judge", fuzz_judge},
      {"edges", fuzz_edges},
      {"rules", fuzz_rules},
      {"certificate", fuzz_certificate},
      {"table", fuzz_table}};
  const char* const name = std::getenv("GRUNDY_FUZZ_TARGET");
  require(name != nullptr && targets.contains(name), "GRUNDY_FUZZ_TARGET names a target",
          "notation, judge, edges, rules, certificate or table");
  return targets.at(name);
}

}  // namespace

void require(bool holds, std::string_view property, std::string_view evidence) {
  if (holds) return;
  fmt::print(stderr, "It is not so that {}: {}\n", property, printable(evidence));
  std::abort();
}

Limits small_limits() { return {.threads = 1, .seconds = 20, .memory = 1 << 20}; }

std::optional<Refusal> attempt(Budget& budget, const std::function<void()>& work) try {
  budget.restart_clock();
  if (budget.within_steps(3000, work)) return std::nullopt;
  return Refusal{.message = "too many steps"};
} catch (const Error& error) {
  return Refusal{dynamic_cast<const BadInput*>(&error) != nullptr, error.what()};
}

std::optional<std::string> as_saved_on_windows(std::string_view text) {
  std::string saved = "\xEF\xBB\xBF";
  if (text.starts_with(saved) || text.find('\r') != text.npos) return std::nullopt;
  for (const char c : text) saved += c == '\n' ? std::string("\r\n") : std::string(1, c);
  return saved;
}

std::string file_holding(std::string_view bytes) {
  static const std::string path = fmt::format("/proc/self/fd/{}", memfd_create("input", 0));
  require((std::ofstream(path, std::ios::binary) << bytes).flush().good(), "it can write", path);
  return path;
}

}  // namespace grundy::fuzz

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  static const auto target = grundy::fuzz::chosen_target();
  target({data, size});
  return 0;
}
