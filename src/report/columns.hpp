#pragma once

#include <optional>
#include <string>
#include <vector>

#include "report/output.hpp"

namespace grundy {

using TextRow = std::vector<std::string>;

/// Ends a list of `shown` rows with "and 5 more", unless they are all. An empty `total` is not
/// known.
void note_omitted_rows(std::vector<TextRow>& rows, std::size_t shown,
                       std::optional<std::uint64_t> total);

/// Writes rows indented, with their cells aligned in columns.
void write_columns(Output& out, const std::vector<TextRow>& rows);

}  // namespace grundy
