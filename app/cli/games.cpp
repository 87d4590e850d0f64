#include "cli/command.hpp"
#include "report/family_report.hpp"

namespace grundy::cli {
namespace {

Exit run_games(const Context& context) {
  const std::string word = joined(context.arguments.operands, " ");
  std::vector<const Family*> found;
  if (word.empty()) {
    for (const Family& family : families()) found.push_back(&family);
  } else {
    found = find_families(word);
  }
  auto* write = word.empty() ? write_family_index : write_family_pages;
  if (context.arguments.has("--json")) write = write_families_json;
  write(context.out, found);
  return Exit::answered;
}

}  // namespace

Command games_command() {
  return {.name = "games",
          .summary = "The games that Grundy knows, with their rules and notation",
          .operands = "[WORD]",
          .footer = R"(Examples:
  grundy games
  grundy games wythoff
  grundy games S-Nim)",
          .run = run_games};
}

}  // namespace grundy::cli
