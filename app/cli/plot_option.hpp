#pragma once

#include "cli/command.hpp"
#include "questions/plot_grid.hpp"

namespace grundy::cli {

constexpr Option plot_option{"--plot", "FILE", "Draw the table as FILE.png or FILE.svg"};
constexpr Option fold_option{"--fold", "N|period", "Plot heaps in rows of N; 0 for a scatter"};

/// Reads --losing and --fold.
PlotOptions chosen_plot_options(const Context& context, const Game& game);

/// Writes the file that --plot names.
void save_plot(const Context& context, const TableRange& range);

}  // namespace grundy::cli
