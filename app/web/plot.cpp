// `table --plot FILE.svg`, without the file.

#include "report/plot/plot.hpp"

#include "cli/plot_option.hpp"
#include "grundy/error.hpp"
#include "web/api.hpp"

namespace grundy::web {
namespace {

cli::Exit run_plot(const cli::Context& context) {
  const cli::Arguments& arguments = context.arguments;
  const Game& game = arguments.sole_game(context.catalogue);
  const std::optional<Natural> last = arguments.number("--to");
  if (!last) throw BadInput("a plot needs its end; add one, as in --to 100");
  const TableRange range(game, arguments.number("--from").value_or(0), *last);
  context.out.write(plot_svg(context.solver, range, cli::chosen_plot_options(context, game)));
  return cli::Exit::answered;
}

}  // namespace

cli::Command plot_command() {
  return {.name = "plot",
          .options =
              {{"--to", "N"}, {"--from", "M"}, {"--losing"}, cli::fold_option, cli::misere_option},
          .run = run_plot};
}

}  // namespace grundy::web
