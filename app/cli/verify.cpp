#include "questions/long_runs/verify.hpp"

#include "cli/command.hpp"
#include "grundy/error.hpp"
#include "report/long_runs/verify_report.hpp"

namespace grundy::cli {
namespace {

Exit run_verify(const Context& context) {
  const Arguments& arguments = context.arguments;
  if (arguments.operands.size() != 1) {
    throw BadInput("verify takes one file that --store wrote, as in: grundy verify officers.table");
  }
  const Sample sample{.count = arguments.bound_or_all("--sample").value_or(100),
                      .seed = arguments.bound("--seed").value_or(0)};
  const Verification result = verify_table(arguments.operands[0], sample, context.solver.budget());
  (arguments.has("--json") ? write_verification_json : write_verification)(context.out, result);
  return result.is_sound() ? Exit::answered : Exit::failed;
}

}  // namespace

Command verify_command() {
  return {.name = "verify",
          .summary = "Check a stored table: its checksums, and its values by plain mex",
          .operands = "FILE",
          .options = {{"--sample", "N|all", "Recompute N heaps (default 100); 0 skips that"},
                      {"--seed", "N", "Draw another sample"}},
          .footer = R"(Examples:
  grundy verify officers.table
  grundy verify officers.table --sample all)",
          .run = run_verify};
}

}  // namespace grundy::cli
