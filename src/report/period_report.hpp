#pragma once

#include <string_view>

#include "grundy/answers.hpp"
#include "report/json_writer.hpp"

namespace grundy {

void write_period(Output& out, std::string_view game, const PeriodAnswer& answer);
void write_period_json(Output& out, std::string_view game, const PeriodAnswer& answer);

/// The members of that object after `game`.
void write_period_members(JsonWriter& json, const PeriodAnswer& answer);

}  // namespace grundy
