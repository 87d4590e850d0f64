#include "cli/failure.hpp"

#include <unistd.h>

#include <cstdio>
#include <new>

#include "core/text.hpp"
#include "grundy/error.hpp"
#include "report/json_writer.hpp"

namespace grundy::cli {

Failure current_failure() try { throw; } catch (const BadInput& error) {
  return {Exit::bad_input, "bad_input", error.what()};
} catch (const OutOfReach& error) {
  return {Exit::out_of_reach, "out_of_reach", error.what()};
} catch (const OutOfTime& error) {
  return {Exit::out_of_reach, "out_of_time", error.what()};
} catch (const std::bad_alloc&) {
  return {Exit::out_of_reach, "out_of_reach", "the system has no more memory; ask for less"};
} catch (const Interrupted& error) {
  return {Exit::interrupted, "interrupted", error.what()};
} catch (const IoError& error) {
  return {Exit::failed, "io", error.what()};
} catch (const std::exception& error) {
  return {Exit::failed, "internal", fmt::format("internal error: {}", error.what())};
}

void rethrow_at(std::string_view place) try { throw; } catch (const BadInput& error) {
  throw BadInput(fmt::format("{}: {}", place, error.what()));
} catch (const OutOfReach& error) {
  throw OutOfReach(fmt::format("{}: {}", place, error.what()));
}

void write_failure_json(Output& out, const Failure& failure) {
  JsonWriter json(out);
  json.object([&] {
    json.key("error").object([&] {
      json.key("kind").string(failure.kind);
      json.key("message").string(failure.message);
    });
  });
}

void tell_user(std::string_view message) {
  const std::string text = fmt::format(
      "{}grundy: {}\n", isatty(STDERR_FILENO) != 0 ? "\r\x1b[K" : "", printable(message));
  std::fwrite(text.data(), 1, text.size(), stderr);
}

}  // namespace grundy::cli
