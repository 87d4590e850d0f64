#pragma once

#include <string_view>

#include "core/failure.hpp"
#include "report/json_writer.hpp"

namespace grundy {

std::string_view name_of(Failure::Kind kind);

/// The member `error` of an open object.
void write_error_member(JsonWriter& json, std::string_view kind, std::string_view message);

/// A document with that member alone.
void write_error_json(Output& out, std::string_view kind, std::string_view message);

}  // namespace grundy
