#pragma once

#include <span>

#include "games/family.hpp"
#include "report/output.hpp"

namespace grundy {

void write_family_index(Output& out, std::span<const Family* const> families);
void write_family_pages(Output& out, std::span<const Family* const> families);
void write_families_json(Output& out, std::span<const Family* const> families);

}  // namespace grundy
