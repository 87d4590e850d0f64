#pragma once

#include <string>
#include <vector>

#include "report/output.hpp"

namespace grundy {

using TextRow = std::vector<std::string>;

/// Writes rows indented, with their cells aligned in columns.
void write_columns(Output& out, const std::vector<TextRow>& rows);

}  // namespace grundy
