#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/solver.hpp"
#include "games/catalogue.hpp"
#include "report/output.hpp"

namespace grundy::cli {

enum class Exit { answered = 0, failed = 1, bad_input = 2, out_of_reach = 3, interrupted = 130 };

struct Option {
  std::string_view name;
  std::string_view value;  ///< Empty for a flag. The shell completes FILE and lower-case words.
  std::string_view help;
};

constexpr Option misere_option{"--misere", "", "Whoever cannot move wins"};

/// The command line, as text: numbers are read by Natural::parse.
struct Arguments {
  std::vector<std::string> operands;
  std::map<std::string, std::string, std::less<>> options;

  bool has(std::string_view option) const { return options.contains(option); }
  std::optional<std::string> text(std::string_view option) const;
  std::optional<Natural> number(std::string_view option) const;

  /// The same, or 2^64 - 1 if it is larger: for what will be compared with a limit.
  std::optional<std::uint64_t> bound(std::string_view option) const;

  /// The same for an option that takes `N|all`.
  std::optional<std::uint64_t> bound_or_all(std::string_view option) const;

  /// All operands as one game, for the commands that take no positions.
  const Game& sole_game(Catalogue& catalogue) const;
};

/// What a command works with.
struct Context {
  const Arguments& arguments;
  Catalogue& catalogue;
  Solver& solver;
  Output& out;
};

struct Command {
  std::string_view name;
  std::string_view summary;
  std::string_view operands;
  std::vector<std::string_view> keywords;  ///< Its first operand is one of these, if it has any.
  std::vector<Option> options;
  std::string footer;  ///< Examples, for --help.
  Exit (*run)(const Context& context);
};

// One file each.
Command solve_command();
Command moves_command();
Command table_command();
Command period_command();
Command guess_command();
Command check_command();
Command emit_command();
Command survey_command();
Command verify_command();
Command dot_command();
Command count_command();
Command nimber_command();
Command play_command();
Command judge_command();
Command serve_command();
Command games_command();

}  // namespace grundy::cli
