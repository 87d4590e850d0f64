#include "report/failure_report.hpp"

namespace grundy {

std::string_view name_of(Failure::Kind kind) {
  switch (kind) {
    case Failure::Kind::bad_input:
      return "bad_input";
    case Failure::Kind::out_of_reach:
      return "out_of_reach";
    case Failure::Kind::out_of_time:
      return "out_of_time";
    case Failure::Kind::interrupted:
      return "interrupted";
    case Failure::Kind::io:
      return "io";
    case Failure::Kind::internal:
      break;
  }
  return "internal";
}

void write_error_member(JsonWriter& json, std::string_view kind, std::string_view message) {
  json.key("error").object([&] {
    json.key("kind").string(kind);
    json.key("message").string(message);
  });
}

void write_error_json(Output& out, std::string_view kind, std::string_view message) {
  JsonWriter json(out);
  json.object([&] { write_error_member(json, kind, message); });
}

}  // namespace grundy
