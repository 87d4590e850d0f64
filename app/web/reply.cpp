#include "web/reply.hpp"

#include "cli/failure.hpp"

namespace grundy::web {

Reply error_reply(int status, std::string_view kind, std::string message) {
  const cli::Failure failure{.kind = kind, .message = std::move(message)};
  return {.status = status,
          .body = captured([&](Output& out) { cli::write_failure_json(out, failure); })};
}

Reply reply_to_current_failure() {
  cli::Failure failure = cli::current_failure();
  int status = 422;
  if (failure.status == cli::Exit::bad_input) status = 400;
  if (failure.status == cli::Exit::failed) status = 500;
  return error_reply(status, failure.kind, std::move(failure.message));
}

}  // namespace grundy::web
