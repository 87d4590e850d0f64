#pragma once

#include <string_view>

#include "grundy/answers.hpp"
#include "report/json_writer.hpp"

namespace grundy {

void write_period(Output& out, std::string_view name, const PeriodAnswer& answer,
                  Convention convention = Convention::normal);
void write_period_json(Output& out, std::string_view game, const PeriodAnswer& answer,
                       Convention convention = Convention::normal);

/// The members of that object after `game`.
void write_period_members(JsonWriter& json, const PeriodAnswer& answer);

}  // namespace grundy
