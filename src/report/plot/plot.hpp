#pragma once

#include <string>

#include "questions/plot_grid.hpp"

namespace grundy {

// The bytes of a picture of the table.
std::string plot_svg(Solver& solver, const TableRange& range, const PlotOptions& options);
std::string plot_png(Solver& solver, const TableRange& range, const PlotOptions& options);

}  // namespace grundy
