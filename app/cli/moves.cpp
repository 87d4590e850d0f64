#include "questions/moves.hpp"

#include "cli/command.hpp"
#include "report/solution_report.hpp"

namespace grundy::cli {
namespace {

Exit run_moves(const Context& context) {
  const std::vector<ValuedMove> moves =
      list_moves(context.solver, context.catalogue.sum(context.arguments.operands));
  (context.arguments.has("--json") ? write_moves_json : write_moves)(context.out, moves,
                                                                     context.solver.convention());
  return Exit::answered;
}

}  // namespace

Command moves_command() {
  return {.name = "moves",
          .summary = "Every move of a sum, with the value that it leaves",
          .operands = "GAME POSITION... [+ GAME POSITION...]",
          .options = {misere_option},
          .footer = R"(Examples:
  grundy moves kayles 7
  grundy moves nim 2 + sub:squares 10 --json)",
          .run = run_moves};
}

}  // namespace grundy::cli
