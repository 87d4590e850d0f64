#include "questions/emit.hpp"

#include "cli/command.hpp"
#include "cli/trust.hpp"
#include "grundy/error.hpp"
#include "report/json_writer.hpp"

namespace grundy::cli {
namespace {

Language language_called(std::string_view typed) {
  const std::string name = lowercase(trimmed(typed));
  if (name == "cpp" || name == "c++") return Language::cpp;
  if (name == "python" || name == "py" || name == "python3") return Language::python;
  throw BadInput(
      fmt::format("--lang: {} is no language of emit; use cpp or python", in_quotes(typed)));
}

Exit run_emit(const Context& context) {
  const Arguments& arguments = context.arguments;
  const Game& game = arguments.sole_game(context.catalogue);
  const std::optional<Natural> last = arguments.number("--to");
  if (!last)
    throw BadInput("a program needs the largest number that it will read; add --to 1e9, say");
  const ProgramRequest request{*last, language_called(arguments.text("--lang").value_or("cpp")),
                               arguments.has(trust_option.name)};
  std::string program;
  suggesting_trust(
      context, [&] { return !request.trusts_guess; },
      [&] { program = emit_program(context.solver, game, request); });
  if (arguments.has("--json")) {
    JsonWriter json(context.out);
    json.object([&] { json.key("program").string(program); });
  } else {
    context.out.write(program);
  }
  return Exit::answered;
}

}  // namespace

Command emit_command() {
  return {.name = "emit",
          .summary = "A standalone C++ or Python program for a game's values",
          .operands = "GAME --to N",
          .options = {{"--to", "N", "The largest number that the program will read"},
                      {"--lang", "cpp|python", "C++17 (the default) or Python 3"},
                      trust_option,
                      misere_option},
          .footer = R"(Examples:
  grundy emit kayles --to 1e18 > kayles.cpp
  grundy emit sub:fib --to 1000 --lang python
  grundy emit rules.lua --to 1e18 --trust-guess)",
          .run = run_emit};
}

}  // namespace grundy::cli
