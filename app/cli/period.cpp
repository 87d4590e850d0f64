#include "questions/period.hpp"

#include "cli/command.hpp"
#include "cli/store_option.hpp"
#include "report/period_report.hpp"

namespace grundy::cli {
namespace {

Exit run_period(const Context& context) {
  const Game& game = context.arguments.sole_game(context.catalogue);
  const std::optional<std::uint64_t> last = context.arguments.bound("--to");
  const StoredTable stored(context, game);
  const PeriodAnswer answer = find_period(context.solver, game, last);
  stored.sync();
  (context.arguments.has("--json") ? write_period_json : write_period)(
      context.out, game.name(), answer, context.solver.convention());
  return Exit::answered;
}

}  // namespace

Command period_command() {
  return {
      .name = "period",
      .summary = "The least period of a heap game's values, with its proof",
      .operands = "GAME",
      .options = {{"--to", "N", "Give up after heap N (default 2e6)"}, misere_option, store_option},
      .footer = R"(Examples:
  grundy period kayles
  grundy period allbut:2,3,7 --json
  grundy period 0.354 --to 2.1e7)",
      .run = run_period};
}

}  // namespace grundy::cli
