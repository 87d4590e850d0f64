// The commands that ask the Session one question, and print its answer.

#include "cli/command.hpp"
#include "cli/failure.hpp"

namespace grundy::cli {
namespace {

Exit run_moves(const Context& context) {
  const Arguments& arguments = context.arguments;
  context.print(context.session.moves(SumView(arguments.operands), {arguments.convention()}));
  return Exit::answered;
}

Exit run_canonical(const Context& context) {
  context.print(context.session.canonical(SumView(context.arguments.operands)));
  return Exit::answered;
}

Exit run_dot(const Context& context) {
  const Arguments& arguments = context.arguments;
  if (arguments.has("--json"))
    throw BadInput("dot writes Graphviz's language; drop --json, or pipe it to `dot -Tjson`");
  if (arguments.has("--automaton")) {
    const ProofAnswer answer =
        context.session.prove(arguments.sole_game(), std::nullopt, {arguments.convention()});
    if (!answer.is_proved()) throw OutOfReach("nothing is proved to draw: " + answer.reason);
    if (answer.automaton.empty())
      throw OutOfReach("the automaton is past the limit of 500 states; `grundy emit` writes it");
    context.out.write(answer.automaton);
    return Exit::answered;
  }
  context.out.write(context.session.dot(SumView(arguments.operands), {arguments.convention()}));
  return Exit::answered;
}

Exit run_period(const Context& context) {
  const Arguments& arguments = context.arguments;
  const std::string game = arguments.sole_game();
  context.print(
      context.session.period(game, {.last = arguments.bound("--to"),
                                    .convention = arguments.convention(),
                                    .store = arguments.text(store_option.name),
                                    .checkpoint = arguments.text(checkpoint_option.name)}));
  return Exit::answered;
}

Exit run_guess(const Context& context) {
  const Arguments& arguments = context.arguments;
  const std::string game = arguments.sole_game();
  context.print(context.session.study(game, {arguments.bound("--to"), arguments.convention()}));
  return Exit::answered;
}

Claim claim_in(const Arguments& arguments) {
  const std::optional<std::string> value = arguments.text("--value");
  const std::optional<std::string> losing = arguments.text("--losing");
  if (value.has_value() == losing.has_value()) {
    throw BadInput("give one formula: --value 'n % 4' for the values, or --losing 'n % 4 == 0'");
  }
  return {value ? About::value : About::losing, value ? *value : *losing,
          arguments.bound("--from").value_or(0)};
}

Exit run_check(const Context& context) {
  const Arguments& arguments = context.arguments;
  const std::string game = arguments.sole_game();
  const CheckAnswer answer = context.session.check(
      game, claim_in(arguments), {arguments.bound("--to"), arguments.convention()});
  context.print(answer);
  return answer.counterexample ? Exit::failed : Exit::answered;
}

Exit run_prove(const Context& context) {
  const Arguments& arguments = context.arguments;
  const std::string game = arguments.sole_game();
  const bool has_claim =
      arguments.has("--value") || arguments.has("--losing") || arguments.has("--from");
  const ProofAnswer answer =
      context.session.prove(game, has_claim ? std::optional(claim_in(arguments)) : std::nullopt,
                            {arguments.convention()});
  if (answer.is_proved() || answer.counterexample) {
    context.print(answer);
    return answer.is_proved() ? Exit::answered : Exit::failed;
  }
  if (arguments.has("--json")) context.print(answer);
  if (!arguments.has("--json") || !arguments.has("--quiet"))
    tell_user("undecided: " + answer.reason);
  return Exit::out_of_reach;
}

Language language_called(std::string_view typed) {
  const std::string name = lowercase(trimmed(typed));
  if (name == "cpp" || name == "c++") return Language::cpp;
  if (name == "python" || name == "py" || name == "python3") return Language::python;
  throw BadInput(
      fmt::format("--lang: {} is no language of emit; use cpp or python", in_quotes(typed)));
}

Cases cases_called(std::string_view typed) {
  const std::string name = lowercase(trimmed(typed));
  if (name == "one" || name == "1") return Cases::one;
  if (name == "count") return Cases::count;
  if (name == "eof") return Cases::eof;
  if (name == "zero" || name == "zeros") return Cases::zero;
  throw BadInput(fmt::format("--cases: {} is no way to end the cases; use one, count, eof or zero",
                             in_quotes(typed)));
}

std::optional<JudgeFormat> judge_format(const Arguments& arguments) {
  if (!arguments.has("--input")) {
    for (const char* const option : {"--cases", "--first", "--second", "--draw"}) {
      if (arguments.has(option))
        throw BadInput(
            fmt::format("{} needs the words of a case; add --input 'm n*m', say", option));
    }
    return std::nullopt;
  }
  const JudgeFormat usual;
  return JudgeFormat{*arguments.text("--input"),
                     cases_called(arguments.text("--cases").value_or("eof")),
                     arguments.text("--first").value_or(usual.first),
                     arguments.text("--second").value_or(usual.second),
                     arguments.text("--draw").value_or(usual.draw)};
}

Exit run_emit(const Context& context) {
  const Arguments& arguments = context.arguments;
  const std::string game = arguments.sole_game();
  const std::optional<Natural> last = arguments.number("--to");
  if (!last)
    throw BadInput("a program needs the largest number that it will read; add --to 1e9, say");
  const std::string program =
      context.session.emit(game, *last,
                           {.language = language_called(arguments.text("--lang").value_or("cpp")),
                            .convention = arguments.convention(),
                            .trust_guess = arguments.trusts_guess(),
                            .judge = judge_format(arguments)});
  if (arguments.has("--json")) {
    JsonWriter json(context.out);
    json.object([&] { json.key("program").string(program); });
  } else {
    context.out.write(program);
  }
  return Exit::answered;
}

std::pair<Natural, Natural> read_range_ends(std::string_view text) try {
  const std::size_t dots = text.find("..");
  if (dots == text.npos) {
    throw BadInput(fmt::format("{} has no two ends; write both, as in 1..100", in_quotes(text)));
  }
  std::pair ends(Natural::parse(trimmed(text.substr(0, dots))),
                 Natural::parse(trimmed(text.substr(dots + 2))));
  if (ends.first > ends.second) {
    throw BadInput(fmt::format("{} runs backwards; put the smaller end first", in_quotes(text)));
  }
  return ends;
} catch (const Error&) {
  rethrow_at("--range");
}

Exit run_count(const Context& context) {
  const Arguments& arguments = context.arguments;
  const std::string game = arguments.sole_game();
  Natural first;
  std::optional<Natural> last;
  if (const std::optional<std::string> range = arguments.text("--range"))
    std::tie(first, last) = read_range_ends(half_width(*range));
  context.print(context.session.count(
      game, first, last,
      {arguments.number("--heaps").value_or(1), arguments.has("--unordered"),
       arguments.number("--mod"), arguments.convention(), arguments.trusts_guess()}));
  return Exit::answered;
}

Exit run_verify(const Context& context) {
  const Arguments& arguments = context.arguments;
  if (arguments.operands.size() != 1)
    throw BadInput(
        "verify takes one file that --store or --certificate wrote, as in: grundy verify "
        "officers.table");
  VerifyOptions options;
  options.sample = arguments.bound_or_all("--sample").value_or(options.sample);
  options.seed = arguments.bound("--seed").value_or(options.seed);
  const Verification result = context.session.verify(arguments.operands[0], options);
  context.print(result);
  return result.is_sound() ? Exit::answered : Exit::failed;
}

Exit run_games(const Context& context) {
  const std::string word = joined(context.arguments.operands, " ");
  const std::vector<GameFamily> found = Session::games(word);
  word.empty() && !context.arguments.has("--json") ? write_index(context.out, found)
                                                   : context.print(found);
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

Command canonical_command() {
  return {.name = "canonical",
          .summary = "The simplest form of a sum in misère play, and its genus",
          .operands = "GAME POSITION... [+ GAME POSITION...]",
          .options = {{"--misere", "", "Changes nothing: forms are always for misère play"}},
          .footer = R"(Examples:
  grundy canonical kayles 5
  grundy canonical cram 3x4 + nim 2 --json)",
          .run = run_canonical};
}

Command dot_command() {
  return {
      .name = "dot",
      .summary = "The graph of a small game, for Graphviz",
      .operands = "GAME POSITION... [+ GAME POSITION...]",
      .options = {misere_option,
                  {"--automaton", "", "Draw the automaton that `prove` finds; give no position"}},
      .footer = R"(Examples:
  grundy dot kayles 5 | dot -Tsvg > kayles.svg
  grundy dot nim 1 2 --misere)",
      .run = run_dot};
}

Command period_command() {
  return {.name = "period",
          .summary = "The least period of a heap game's values, with its proof",
          .operands = "GAME",
          .options = {{"--to", "N", "Give up after heap N (default 2e6, or less for slow games)"},
                      misere_option,
                      store_option,
                      checkpoint_option},
          .footer = R"(Examples:
  grundy period kayles
  grundy period allbut:2,3,7 --json
  grundy period 0.354 --to 2.1e7)",
          .run = run_period};
}

Command guess_command() {
  return {.name = "guess",
          .summary = "A formula for the values, or else for the losing positions",
          .operands = "GAME",
          .options = {{"--to", "N", "Check numbers up to N (default: what a few seconds reach)"},
                      misere_option},
          .footer = R"(Examples:
  grundy guess take:'2*k <= n'
  grundy guess wythoff --json
  grundy guess rules.lua:k=3 --to 50000)",
          .run = run_guess};
}

Command check_command() {
  return {.name = "check",
          .summary = "The least position at which your own formula is wrong",
          .operands = "GAME --value EXPR|--losing EXPR",
          .options = {{"--value", "EXPR", "A Lua formula in the position's numbers, for the value"},
                      {"--losing", "EXPR", "A Lua condition for a loss of the player to move"},
                      {"--to", "N", "Check numbers up to N (default: what a few seconds reach)"},
                      {"--from", "M", "Skip positions with a number below M"},
                      misere_option},
          .footer = R"(Examples:
  grundy check bash:3 --value 'n % 4'
  grundy check sub:fib --losing 'n % 10 == 0 or n % 10 == 4'
  grundy check euclid --losing 'a * b == 0' --to 100)",
          .run = run_check};
}

Command prove_command() {
  return {.name = "prove",
          .summary = "Decide a formula for every position of your own rules, or find one",
          .operands = "GAME [--value EXPR|--losing EXPR]",
          .options = {{"--value", "EXPR", "A Lua formula in the position's numbers for the value"},
                      {"--losing", "EXPR", "A Lua condition for a loss of the player to move"},
                      {"--from", "M", "Claim nothing of positions with a number below M"},
                      misere_option},
          .footer = R"(Examples:
  grundy prove take:'2*k <= n' --losing 'n & (n + 1) == 0'
  grundy prove take:'k <= 3' --misere
  grundy prove rules.lua --value 'a ~ b ~ c' --json)",
          .run = run_prove};
}

Command emit_command() {
  return {
      .name = "emit",
      .summary = "A C++ or Python program for a game: a whole submission, or its values",
      .operands = "GAME --to N",
      .options = {{"--to", "N", "The largest number that the program will read"},
                  {"--lang", "cpp|python", "C++ (the default) or Python 3"},
                  {"--input", "WORDS", "Write a submission; a case is WORDS, such as 'm n*m'"},
                  {"--cases", "one|count|eof|zero", "How the cases end (default eof)"},
                  {"--first", "TEXT", "The line if the first player wins; {case} counts from 1"},
                  {"--second", "TEXT", "The line if the second player wins"},
                  {"--draw", "TEXT", "The line for a draw"},
                  trust_option,
                  misere_option},
      .footer = R"(Examples:
  grundy emit kayles --to 1e18 > kayles.cpp
  grundy emit sub:fib --to 1000 --input 'n*3' --cases zero --first Fibo --second Nacci
  grundy emit wythoff --to 1e9 --input 'a b' --first 1 --second 0 --lang python
  grundy emit rules.lua --to 1e18 --trust-guess --input 'm n*m' --cases count)",
      .run = run_emit};
}

Command count_command() {
  return {
      .name = "count",
      .summary = "How many starting positions lose, and how many win",
      .operands = "GAME --range A..B",
      .options = {{"--range", "A..B", "Where each number of a position lies, both ends included"},
                  {"--heaps", "K", "Count sums of K positions (default 1)"},
                  {"--unordered", "", "Sums that differ only in order count once"},
                  {"--mod", "M", "Count modulo M, prime or not"},
                  misere_option,
                  trust_option},
      .footer = R"(Examples:
  grundy count kayles --range 1..1e18
  grundy count sub:squares --range 0..1e5 --heaps 3 --unordered
  grundy count nim --range 1..2^60 --heaps 1e18 --mod 10^9+7)",
      .run = run_count};
}

Command verify_command() {
  return {.name = "verify",
          .summary = "Check a stored table or a certificate against the plain rules",
          .operands = "FILE",
          .options = {{"--sample", "N|all", "Recompute N heaps (default 100); 0 skips that"},
                      {"--seed", "N", "Draw another sample"}},
          .footer = R"(Examples:
  grundy verify officers.table
  grundy verify officers.table --sample all
  grundy verify sprouts-8.proof)",
          .run = run_verify};
}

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
