#include "cli/command.hpp"
#include "grundy/error.hpp"
#include "report/dot_report.hpp"

namespace grundy::cli {
namespace {

Exit run_dot(const Context& context) {
  if (context.arguments.has("--json")) {
    throw BadInput("dot writes Graphviz's language; drop --json, or pipe it to `dot -Tjson`");
  }
  write_dot(context.out,
            game_graph(context.solver, context.catalogue.sum(context.arguments.operands)));
  return Exit::answered;
}

}  // namespace

Command dot_command() {
  return {.name = "dot",
          .summary = "The graph of a small game, for Graphviz",
          .operands = "GAME POSITION... [+ GAME POSITION...]",
          .options = {misere_option},
          .footer = R"(Examples:
  grundy dot kayles 5 | dot -Tsvg > kayles.svg
  grundy dot nim 1 2 --misere)",
          .run = run_dot};
}

}  // namespace grundy::cli
