#pragma once

// The tables that give each position a line of words, and not a cell.

#include "report/table_report.hpp"

namespace grundy {

/// For a game of named positions: each one's outcome and value.
void write_named_values(Output& out, Solver& solver, const TableRange& range, TableFormat format);

/// For one number in misère play: each heap's outcome, value and genus, as text.
void write_genera(Output& out, Solver& solver, const TableRange& range);

}  // namespace grundy
