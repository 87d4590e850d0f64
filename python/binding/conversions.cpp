#include "conversions.hpp"

#include <array>
#include <memory>

namespace grundy::python {
namespace {

using namespace py::literals;

py::object answer_class(const char* name) {
  return py::module_::import("grundy._answers").attr(name);
}

py::object make_answer(const char* name, const py::dict& fields) {
  return call(answer_class(name), py::tuple(), fields);
}

const char* word_for(Winner winner) {
  return std::array{"first", "second", "draw"}.at(static_cast<std::size_t>(winner));
}

const char* word_for(Convention convention) {
  return convention == Convention::normal ? "normal" : "misere";
}

const char* word_for(Basis basis) {
  constexpr std::array words{"theorem", "period", "computed", "conjecture"};
  return words.at(static_cast<std::size_t>(basis));
}

py::object str_or_none(std::string_view text) {
  return text.empty() ? py::object(py::none()) : to_str(text);
}

// A sum may have millions of these, so they share their words and are built without keywords.
py::tuple to_components(const std::vector<SolvedComponent>& components) {
  const py::object make = answer_class("Component");
  py::tuple all(components.size());
  py::str game;
  py::object basis;
  for (std::size_t i = 0; i < components.size(); ++i) {
    const SolvedComponent& part = components[i];
    if (i == 0 || part.game != components[i - 1].game) game = to_str(part.game);
    if (i == 0 || part.basis != components[i - 1].basis)
      basis = py::cast(part.basis ? word_for(*part.basis) : nullptr);
    all[i] = call(make, py::make_tuple(game, to_str(part.position), part.value, basis, part.copies,
                                       str_or_none(part.symbol)));
  }
  return all;
}

py::tuple to_moves(const std::vector<DescribedMove>& moves) {
  const py::object make = answer_class("Move");
  py::tuple all(moves.size());
  for (std::size_t i = 0; i < moves.size(); ++i) {
    const DescribedMove& move = moves[i];
    const py::object left = move.replacement ? to_str(*move.replacement) : py::object(py::none());
    all[i] = call(make, py::make_tuple(move.component, left, to_str(move.text)));
  }
  return all;
}

py::dict fields_of(const Repetition& repetition) {
  return py::dict("period"_a = repetition.period, "preperiod"_a = repetition.preperiod,
                  "saltus"_a = repetition.saltus);
}

}  // namespace

// Both directions work by halves: decimal text would meet CPython's limit of 4300 digits.
Natural to_natural(const py::int_& number) {
  const auto bits = number.attr("bit_length")().cast<std::uint64_t>();
  if (bits <= 64) return number.cast<std::uint64_t>();
  const py::int_ half = bits / 2;
  const py::int_ high = number >> half;
  return to_natural(high) << (bits / 2) | to_natural(number ^ (high << half));
}

py::int_ to_int(const Natural& number) {
  if (number.fits_word()) return number.word();
  const std::uint64_t half = number.bit_width() / 2;
  const Natural high = number >> half;
  return to_int(high) << py::int_(half) | to_int(number ^ (high << half));
}

py::str to_str(std::string_view text) {
  PyObject* const decoded =
      PyUnicode_DecodeUTF8(text.data(), static_cast<Py_ssize_t>(text.size()), "surrogateescape");
  if (decoded == nullptr) throw py::error_already_set();
  return py::reinterpret_steal<py::str>(decoded);
}

py::array_t<std::uint32_t> to_array(std::vector<std::uint32_t> values) {
  using Values = std::vector<std::uint32_t>;
  auto made = std::make_unique<Values>(std::move(values));
  const py::capsule owner(made.get(), [](void* vector) { delete static_cast<Values*>(vector); });
  const Values* const kept = made.release();
  return py::array_t<std::uint32_t>(std::ssize(*kept), kept->data(), owner);
}

py::object to_answer(const Solution& solution) {
  const py::dict fields("winner"_a = word_for(solution.winner), "value"_a = solution.value,
                        "proved"_a = solution.is_proved(),
                        "convention"_a = word_for(solution.convention),
                        "components"_a = to_components(solution.components),
                        "winning_move_count"_a = solution.winning_move_count,
                        "winning_moves"_a = to_moves(solution.winning_moves),
                        "drawing_moves"_a = to_moves(solution.drawing_moves));
  return make_answer("Solution", fields);
}

py::object to_answer(const PeriodAnswer& answer) {
  const py::dict fields = answer.proved ? fields_of(*answer.proved) : py::dict();
  fields["proved"] = answer.proved.has_value();
  fields["theorem"] = str_or_none(answer.theorem);
  fields["proof_needs"] = answer.proof_needs;
  if (answer.seen) fields["seen"] = make_answer("Repetition", fields_of(*answer.seen));
  if (answer.table) fields["computed_to"] = answer.table->computed_to;
  return make_answer("Period", fields);
}

py::object to_answer(const Counts& counts, const CountOptions& options) {
  const py::dict fields(
      "losing_count"_a = counts.losing, "winning_count"_a = counts.winning,
      "draw_count"_a = counts.drawn, "total_count"_a = counts.total, "modulus"_a = options.modulus,
      "proved"_a = counts.basis != Basis::conjecture, "basis"_a = word_for(counts.basis));
  return make_answer("Counts", fields);
}

py::object to_answer(const GuessedFormula& guess) {
  const py::dict fields("about"_a = guess.about == About::value ? "value" : "losing",
                        "formula"_a = guess.formula, "proved"_a = guess.theorem.has_value(),
                        "holds_from"_a = guess.holds_from, "fitted_to"_a = guess.fitted_to,
                        "checked_to"_a = guess.checked_to, "theorem"_a = guess.theorem);
  return make_answer("Guess", fields);
}

}  // namespace grundy::python
