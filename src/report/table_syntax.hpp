#pragma once

// What the listings of values, of losing positions and of summaries have in common.

#include <string>

#include "report/json_writer.hpp"
#include "report/table_report.hpp"

namespace grundy {

/// "sub:fib, 0..1000".
std::string table_title(const TableRange& range, Convention convention);

/// "n", or "a,b".
std::string csv_position_header(const TableRange& range);

/// The cells of a position. A name never starts a spreadsheet's formula.
std::string csv_position(const Game& game, const Position& position);

/// Throws BadInput where the format cannot hold this table.
void check_format_fits(const TableRange& range, TableFormat format);

/// The least C++ type that holds every number and value of the range.
std::string_view cpp_type(const TableRange& range);

/// Opens the document, and writes the game and the range.
void open_table_json(JsonWriter& json, const TableRange& range, Convention convention);

/// A number, an array of them, a name, or null for an empty position.
void write_position_json(JsonWriter& json, const Game& game, const Position& position);

}  // namespace grundy
