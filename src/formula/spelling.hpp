#pragma once

#include <fmt/ranges.h>

#include <string>
#include <vector>

#include "formula/formula.hpp"

namespace grundy {

/// Prose is Lua but for its tables, which have names.
enum class Dialect { prose, lua, cpp, python };

/// Writes the parts of one formula in one language. The formula outlives it.
class Spelling {
 public:
  Spelling(const Formula& formula, Dialect dialect);

  /// The same spelling, for the expressions of another definition than the first.
  Spelling within(std::size_t definition) const {
    Spelling other = *this;
    other.definition_ = definition;
    return other;
  }

  std::string operator()(const Expression& expression) const;

  /// "g" or "loses"; and then "f", "f2" and so on.
  std::string name(std::size_t definition) const;

  std::vector<std::string> parameters(std::size_t definition) const;
  /// "g(a, b)".
  std::string head(std::size_t definition) const;

  struct Table {
    std::string name;
    const Expression* node;
  };
  /// The tables and sets that are spelled by name, and must be written out beside the formula.
  const std::vector<Table>& tables() const { return tables_; }

  /// The named functions that the formula uses.
  std::vector<const NamedFunction*> functions() const;

 private:
  std::string operand(const Expression& parent, std::size_t index) const;
  std::string list(const std::vector<Expression>& expressions) const;
  std::string by_sign(const Expression& node) const;
  std::string tabled(const Expression& node) const;

  const Formula& formula_;
  Dialect dialect_;
  std::size_t definition_ = 0;
  std::vector<Table> tables_;
};

constexpr std::string_view formula_name(About about) {
  return about == About::value ? "g" : "loses";
}

/// The usual names: "n", or "a", "b" and so on.
std::vector<std::string> parameter_names(std::size_t arity);

/// The formula on one line, which `check` accepts unless it has a second definition.
std::string lua_text(const Formula& formula);

/// One line for each case, the first of them after `lead`.
std::string prose_cases(const Definition& cases, const Spelling& spell, std::string lead);

/// The formula for a reader, in indented lines: its cases, its tables, and what its signs mean.
std::string prose_text(const Formula& formula);

/// "0, 1, 2".
std::string list_text(const auto& numbers, std::string_view separator = ", ") {
  return fmt::to_string(fmt::join(numbers, separator));
}

}  // namespace grundy
