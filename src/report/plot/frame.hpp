#pragma once

#include <string>

#include "questions/plot_grid.hpp"
#include "report/plot/picture.hpp"

namespace grundy {

/// The colour at `share`, from 0 to 1, of a scale that darkens steadily from pale yellow through
/// green to navy, and so reads the same without hue.
Colour scale_colour(double share);

/// A plot without its marks: the titles, the axes and the legend.
class Frame {
 public:
  Frame(Picture& picture, const PlotGrid& grid, std::string title, std::string subtitle);

  Picture::Box cell(std::size_t column, std::size_t row, Colour colour) const;

  void add_key(Colour colour, std::string meaning);
  /// The scale from `lowest_share` up.
  void add_scale(std::string meaning, std::string lowest, std::string highest, double lowest_share);

 private:
  void draw_axes();

  Picture& picture_;
  const PlotGrid& grid_;
  Picture::Box area_;
  int legend_top_;
};

}  // namespace grundy
