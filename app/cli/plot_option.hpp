#pragma once

#include "cli/command.hpp"
#include "questions/table.hpp"

namespace grundy::cli {

constexpr Option plot_option{"--plot", "FILE", "Draw the table as FILE.png or FILE.svg"};
constexpr Option fold_option{"--fold", "N|period", "Plot heaps in rows of N; 0 for a scatter"};

/// Writes the file that --plot names.
void save_plot(const Context& context, const TableRange& range);

}  // namespace grundy::cli
