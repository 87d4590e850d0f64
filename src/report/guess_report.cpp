#include "report/guess_report.hpp"

#include <algorithm>

#include "guess/formula/spelling.hpp"
#include "report/json_writer.hpp"
#include "report/vocabulary.hpp"

namespace grundy {
namespace {

void write_definition(Output& out, const Formula& formula, const Spelling& spell,
                      std::size_t index) {
  const Definition& cases = formula.definitions[index];
  std::size_t width = 0;
  for (const Case& next : cases) width = std::max(width, spell(next.then).size());
  std::string lead = spell.head(index) + " = ";
  for (const Case& next : cases) {
    if (cases.size() == 1) {
      out.line("  {}{}", lead, spell(next.then));
    } else {
      out.line("  {}{:{}}   {}", lead, spell(next.then), width,
               &next == &cases.back() ? "otherwise" : "if " + spell(next.when));
    }
    lead.assign(lead.size(), ' ');
  }
}

void write_formula(Output& out, const Formula& formula) {
  constexpr std::size_t most_entries = 200;
  const Spelling spell(formula, Language::prose);
  for (std::size_t index = 0; index < formula.definitions.size(); ++index)
    write_definition(out, formula, spell.within(index), index);
  if (formula.least > 0)
    out.line("  for {} >= {}", joined(spell.parameters(0), ", "), formula.least);
  for (const auto& [name, node] : spell.tables()) {
    const auto shown = std::span(node->table).first(std::min(most_entries, node->table.size()));
    std::string items = list_text(shown);
    if (shown.size() < node->table.size())
      items += fmt::format(", and {} more that --json lists", node->table.size() - shown.size());
    out.paragraph(fmt::format("  {} = ", name),
                  node->op == Op::member ? "{" + items + "}" : "[" + items + "]");
  }
  bool has_xor = false;
  formula.for_each_node([&](const Expression& node) { has_xor |= node.op == Op::bit_xor; });
  if (has_xor) out.line("  x ~ y is the XOR of x and y");
  for (const NamedFunction* const function : spell.functions()) {
    if (function->meaning.empty()) continue;
    out.line("  {}({}) is {}", function->name, function->operands == 1 ? "x" : "x, y",
             function->meaning);
  }
}

std::string range_text(const Game& game, std::uint64_t last) {
  return fmt::format("{} 0..{}", game.arity() == 1 ? "heaps" : "positions with numbers", last);
}

void write_evidence(Output& out, const Game& game, const GuessAnswer& answer) {
  const Guess& guess = answer.guesses[0];
  if (guess.proof) {
    out.paragraph("  theorem  ", *guess.proof);
    return;
  }
  out.paragraph("  fitted   ", fmt::format("To {}.", range_text(game, guess.fitted_to)));
  std::string checked = fmt::format("On all {}", range_text(game, guess.checked_to));
  if (guess.far_check.largest_number > guess.checked_to) {
    checked += fmt::format(", and at {} with numbers up to {}",
                           counted(guess.far_check.positions, "scattered position"),
                           guess.far_check.largest_number);
  }
  out.paragraph("  checked  ", checked + '.');
}

void write_clues(Output& out, const Game& game, const Clues& clues) {
  std::vector<std::string> losses;
  std::vector<std::string> gaps;
  for (std::size_t i = 0; i < clues.first_losses.size(); ++i) {
    const Position& loss = clues.first_losses[i];
    losses.push_back(game.write(loss));
    if (i > 0 && loss.size() == 1)
      gaps.push_back((loss[0] - clues.first_losses[i - 1][0]).to_string());
  }
  if (losses.size() < clues.loss_count)
    losses.push_back(fmt::format("and {} more", clues.loss_count - losses.size()));
  out.paragraph("  losing   ", losses.empty() ? "None." : joined(losses, " "));
  if (!gaps.empty()) out.paragraph("  gaps     ", joined(gaps, " "));
  std::vector<std::string> firsts;
  firsts.reserve(clues.first_of_value.size());
  for (const auto& [value, position] : clues.first_of_value)
    firsts.push_back(fmt::format("g({})={}", game.write(position), value));
  if (!firsts.empty()) out.paragraph("  first    ", joined(firsts, " "));
  if (clues.range_is_too_short)
    out.line(
        "  range    Too short to fit a formula to one part and check it on another; raise --to.");
  if (const auto& broken = clues.false_pattern) {
    constexpr std::size_t longest_shown = 70;
    const std::string text = lua_text(broken->formula);
    out.paragraph("  beware   ", fmt::format("The small positions fit {}, but it fails at {}.",
                                             text.size() <= longest_shown ? text : "a formula",
                                             game.write(broken->fails_at)));
  }
}

void write_guess_members(JsonWriter& json, const Guess& guess) {
  json.key("about").string(guess.formula.about == About::value ? "value" : "losing");
  json.key("formula").string(lua_text(guess.formula));
  json.key("proved").boolean(guess.proof.has_value());
  json.key("fitted_to").decimal(guess.fitted_to);
  json.key("checked_to").decimal(guess.checked_to);
  json.key("holds_from").decimal(guess.formula.least);
  json.key("spot_checked_to")
      .decimal(std::max<Natural>(guess.far_check.largest_number, guess.checked_to));
  json.key("theorem").string_or_null(guess.proof);
}

}  // namespace

void write_guesses(Output& out, const Game& game, const GuessAnswer& answer) {
  const std::string_view play = answer.convention == Convention::misere ? " in misère play" : "";
  if (answer.guesses.empty()) {
    out.line("No formula was found for {}{}, on {}.\n", game.name(), play,
             range_text(game, answer.computed_to));
    write_clues(out, game, answer.clues);
  } else {
    const Guess& best = answer.guesses[0];
    out.line("{} the {} of {}{}:\n", best.proof ? "Proved for" : "A conjecture, not proved, for",
             best.formula.about == About::value ? "values" : "losing positions", game.name(), play);
    for (const Guess& guess : answer.guesses) {
      if (&guess != &best) out.line("Or, on the same evidence:\n");
      write_formula(out, guess.formula);
      out.write("\n");
    }
    write_evidence(out, game, answer);
  }
  if (answer.hidden_code.empty()) return;
  out.paragraph("  code     ",
                fmt::format("Heaps past {} were computed as the game {}, which had the same moves "
                            "on every heap that was compared.",
                            answer.by_rules_to, answer.hidden_code));
}

void write_guesses_json(Output& out, const Game& game, const GuessAnswer& answer) {
  JsonWriter json(out);
  json.object([&] {
    json.key("game").string(game.name());
    json.key("convention").string(name_of(answer.convention));
    json.key("guesses").array(answer.guesses, [&](const Guess& guess) {
      json.object([&] { write_guess_members(json, guess); });
    });
    json.key("computed_to").decimal(answer.computed_to);
    json.key("computed_as")
        .string_or_null(answer.hidden_code.empty() ? std::nullopt
                                                   : std::optional(answer.hidden_code));
    json.key("losing_count").decimal(answer.clues.loss_count);
    json.key("first_losing").array(answer.clues.first_losses, [&](const Position& loss) {
      json.string(game.write(loss));
    });
    json.key("first_of_value").array(answer.clues.first_of_value, [&](const auto& first) {
      json.object([&] {
        json.key("value").decimal(first.first);
        json.key("position").string(game.write(first.second));
      });
    });
  });
}

}  // namespace grundy
