#pragma once

// What the questions take. A limit that one leaves unset is that of the Session.

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "grundy/answers.hpp"
#include "grundy/formulas.hpp"
#include "grundy/limits.hpp"

namespace grundy {

/// Receives text a piece at a time.
using TextSink = std::function<void(std::string_view text)>;

/// For the questions that have nothing else to choose.
struct PlayOptions {
  Convention convention = Convention::normal;
  Limits limits{};
};

struct SolveOptions {
  /// How many winning moves to list. With 0 they are not counted either.
  std::uint64_t moves = 10;
  /// Compute every value, even if the winner is known without. In misère play: the misère value of
  /// the whole sum, and its genus if that takes modest work.
  bool values = false;
  Convention convention = Convention::normal;
  /// Where nothing else reaches, answer by a formula that is not proved.
  bool trust_guess = false;
  Limits limits{};
  /// A file that keeps the game's table from one run to the next.
  std::optional<std::string> store{};
  /// For a family, such as "bash:{m} {n}": the numbers of the member to solve, by their names.
  std::map<std::string, Natural> at{};
  /// A file to write a proof of the answer to, which `verify` checks. See docs/certificates.md.
  std::optional<std::string> certificate{};
};

struct TableOptions {
  Convention convention = Convention::normal;
  Limits limits{};
  /// As for `solve`. A table that rests on a guess gives a warning.
  bool trust_guess = false;
  std::optional<std::string> store{};
  /// For a summary alone: as for `period`.
  std::optional<std::string> checkpoint{};
};

enum class TableFormat { text, plain, csv, bfile, cpp, json };

/// What `write_table` writes.
struct Listing {
  enum class Of { values, losing, summary };

  Of of = Of::values;
  TableFormat format = TableFormat::text;
};

/// What `plot` draws.
struct Plot {
  enum class Format { svg, png };

  Format format = Format::svg;
  bool losing_only = false;
  /// How many heaps make a row; 0 for a scatter. By default a short proved period, if there is one.
  std::optional<std::uint64_t> fold{};
  /// In pixels, from 280 to 1000, for a picture that must fit a place. It then has no title.
  std::optional<std::uint64_t> width{};
};

struct PeriodOptions {
  /// The last heap to look at: by default 2e6, or less for a game that is slow.
  std::optional<std::uint64_t> last{};
  Convention convention = Convention::normal;
  Limits limits{};
  std::optional<std::string> store{};
  /// A small file from which a long run on a code with few rare heaps goes on, and where it saves
  /// its state. See docs/long-runs.md.
  std::optional<std::string> checkpoint{};
};

struct CountOptions {
  Natural heaps = 1;                 ///< How many positions make a sum.
  bool unordered = false;            ///< Whether sums that differ only in order count once.
  std::optional<Natural> modulus{};  ///< Prime or not.
  Convention convention = Convention::normal;
  bool trust_guess = false;
  Limits limits{};
};

struct GuessOptions {
  /// The largest number to check: by default, what a few seconds of work reach.
  std::optional<std::uint64_t> last{};
  Convention convention = Convention::normal;
  Limits limits{};
};

/// How a judge's input shows where its cases end.
enum class Cases {
  one,
  count,  ///< Their number comes first.
  eof,    ///< They run to the end of the input.
  zero,   ///< They run until one that starts with zeros alone.
};

/// What a contest's program reads and prints. See docs/emit.md.
struct JudgeFormat {
  /// The words of one case, such as "m n*m".
  std::string input;
  Cases cases = Cases::eof;
  /// The line for each winner. In it, "{case}" is the case's number, from 1.
  std::string first = "First";
  std::string second = "Second";
  std::string draw = "Draw";
};

struct EmitOptions {
  Language language = Language::cpp;
  Convention convention = Convention::normal;
  bool trust_guess = false;
  Limits limits{};
  /// With this the program is a whole submission, of under 64 KB.
  std::optional<JudgeFormat> judge{};
};

/// A game, or a pattern of them such as "0.??" or "sub:?,?<=20".
struct SurveyPattern {
  std::string text;
  std::string place{};         ///< Where it stands, for a message; "" if that is plain.
  bool may_be_header = false;  ///< Whether it is the first line of a list.
};

struct SurveyOptions {
  std::optional<double> seconds_each{};
  Limits limits{};
  /// In place of this machine's threads: has `Session::survey_line` called for each game, anywhere,
  /// and gives the lines to `receive` on the calling thread.
  std::function<void(std::span<const std::string> games, const TextSink& receive)> distribute{};
  /// In misère play a game without `seconds_each` gets a second or two of counted work.
  Convention convention = Convention::normal;
};

struct VerifyOptions {
  /// How many heaps to recompute: the last, and one at random from each of equal stretches.
  std::uint64_t sample = 100;
  std::uint64_t seed = 0;
  Limits limits{};
};

}  // namespace grundy
