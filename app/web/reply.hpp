#pragma once

#include <string>
#include <string_view>

namespace grundy::web {

constexpr std::string_view json_type = "application/json";

struct Reply {
  int status = 200;
  std::string_view type = json_type;
  std::string body;
};

/// An error in the form that `--json` prints.
Reply error_reply(int status, std::string_view kind, std::string_view message);

/// The same for the exception that is being handled.
Reply reply_to_current_failure();

}  // namespace grundy::web
