// The only file that sees CLI11, which is slow to compile.

#include "cli/command_line.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>

#include "grundy/error.hpp"

namespace grundy::cli {
namespace {

std::string overview(std::span<const Command> commands) {
  std::string text =
      "Grundy solves impartial games: who wins, by which moves, and each position's value.\n\n"
      "Usage: grundy COMMAND ...\n\nCommands:\n";
  std::size_t width = 0;
  for (const Command& command : commands) width = std::max(width, command.name.size());
  for (const Command& command : commands)
    text += fmt::format("  {:{}}  {}\n", command.name, width, command.summary);
  return text + R"(
Examples:
  grundy solve nim 3 4 5                   who wins, and how
  grundy solve sub:fib 1 5 7 + kayles 1e30 a sum of different games
  grundy solve wythoff 4,9 --explain       and why
  grundy table sub:1,3,4 --to 30           the values of heaps 0..30
  grundy period 0.137                      a period, with its proof
  grundy judge hdu1848 < input             a contest problem's own format

`grundy COMMAND --help` gives a command's options, and `grundy --version` the version.
)";
}

// Not CLI11's, whose newer versions reflow the examples.
std::string help_of(const Command& command, std::span<const Option> options) {
  constexpr std::size_t column = 28;
  std::string text = fmt::format("{}.\n\nUsage: grundy {} {} [OPTIONS]\n\nOptions:\n",
                                 command.summary, command.name, command.operands);
  const auto add = [&](const std::string& usage, std::string_view help) {
    const bool is_long = usage.size() >= column;
    if (is_long) text += fmt::format("  {}\n", usage);
    text += fmt::format("  {:{}}{}\n", is_long ? "" : usage, column, help);
  };
  add("-h,--help", "Print this help message and exit");
  for (const auto& [name, value, help] : options) add(fmt::format("{} {}", name, value), help);
  return fmt::format("{}\n{}\n", text, command.footer);
}

const Command& command_called(std::span<const Command> commands, const std::string& word) {
  const auto found = std::ranges::find(commands, lowercase(word), &Command::name);
  if (found != commands.end()) return *found;
  const std::string family = lowercase(word.substr(0, word.find(':')));
  const std::vector<GameFamily> games = Session::games();
  if (const auto game = std::ranges::find(games, family, &GameFamily::name);
      !family.empty() && game != games.end()) {
    throw BadInput(fmt::format("{} is a game; put a command before it, as in: grundy solve {}",
                               in_quotes(word), game->example));
  }
  std::vector<std::string> names;
  for (const Command& command : commands) names.emplace_back(command.name);
  const std::vector<std::string> nearest = nearest_names(word, names);
  throw BadInput(fmt::format("{} is no command; {}", in_quotes(word),
                             did_you_mean(nearest).value_or("start with " + listed(names, "or") +
                                                            ", as in: grundy solve nim 3 4 5")));
}

void refuse_unknown_option(std::span<const Option> options, const Command& command,
                           const std::string& word) {
  if (word.size() < 2 || word[0] != '-' || is_digit(word[1])) return;
  std::vector<std::string> names;
  for (const Option& option : options) names.emplace_back(option.name);
  const std::vector<std::string> nearest = nearest_names(word, names);
  throw BadInput(fmt::format("{} is no option of {}; {}`grundy {} --help` lists them",
                             in_quotes(word), command.name,
                             nearest.empty() ? "" : *did_you_mean(nearest) + ' ', command.name));
}

}  // namespace

Request parse_command_line(std::span<const Command> commands, std::vector<std::string> words) {
  if (words.empty() || words[0] == "--help" || words[0] == "-h" ||
      words == std::vector<std::string>{"help"}) {
    return {.help = overview(commands)};
  }
  if (words[0] == "--version") return {.help = "grundy " GRUNDY_VERSION "\n"};
  if (words[0] == "help") words = {words[1], "--help"};
  if (words[0].starts_with('-')) {
    throw BadInput(fmt::format(
        "{} stands before the command; put options after it, as in: grundy solve nim 3 --json",
        in_quotes(words[0])));
  }
  const Command& command = command_called(commands, words[0]);
  std::vector<Option> options = command.options;
  options.insert(options.end(), common_options.begin(), common_options.end());

  CLI::App app;
  app.allow_extras();  // The operands, which CLI11 would otherwise split and unbracket.
  for (const auto& [name, value, help] : options) {
    if (value.empty()) {
      app.add_flag(std::string(name))->disable_flag_override();
    } else {
      app.add_option(std::string(name))->type_name(std::string(value))->allow_extra_args(false);
    }
  }
  try {
    app.parse(std::vector(words.rbegin(), words.rend() - 1));
  } catch (const CLI::CallForHelp&) {
    return {.help = help_of(command, options)};
  } catch (const CLI::ParseError& error) {
    throw BadInput(
        fmt::format("{}; `grundy {} --help` lists the options", error.what(), command.name));
  }

  Request request{.command = &command, .arguments = {.operands = app.remaining()}};
  std::erase(request.arguments.operands, "--");
  for (const std::string& word : request.arguments.operands)
    refuse_unknown_option(options, command, word);
  for (const Option& option : options) {
    const CLI::Option& parsed = *app.get_option(std::string(option.name));
    if (parsed.count() == 0) continue;
    // A free text may start with dashes, unless it is the next option.
    const std::string& value = parsed.results().back();
    if (option.value == "TEXT" ? std::ranges::count(options, value, &Option::name) > 0
                               : value.starts_with("--")) {
      throw BadInput(fmt::format("{0} needs a value; write {0} {1}", option.name, option.value));
    }
    request.arguments.options.emplace(option.name, value);
  }
  return request;
}

}  // namespace grundy::cli
