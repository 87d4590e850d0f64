#pragma once

#include <functional>
#include <string>

#include "web/api.hpp"

namespace grundy::web {

/// Serves the page and `api` on 127.0.0.1 until the process ends. Port 0 takes a free one.
/// Throws IoError.
void serve_on_loopback(Api& api, int port,
                       const std::function<void(const std::string& address)>& on_listening);

}  // namespace grundy::web
