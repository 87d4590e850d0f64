// grundy._core: the public C++ functions, for the Python package alone. That has checked each
// argument, and _core.pyi gives their types.

#include <future>
#include <variant>

#include "conversions.hpp"
#include "python_rules.hpp"

namespace grundy::python {
namespace {

/// A game, and the limits of the questions about it.
class Subject {
 public:
  using Game = std::variant<std::string, Rules>;

  Subject(Game game, unsigned threads, std::optional<double> seconds,
          std::optional<std::uint64_t> memory)
      : game_(std::move(game)), limits_{.threads = threads, .seconds = seconds, .memory = memory} {}

  /// Without positions, the notation is that of a whole sum.
  py::object solve(const std::optional<std::string>& positions, std::uint64_t moves, bool values,
                   bool misere, bool trust_guess) const {
    const SolveOptions asked{.moves = moves,
                             .values = values,
                             .convention = convention(misere),
                             .trust_guess = trust_guess};
    return to_answer(ask(asked, [&](GameView game, const SolveOptions& options) {
      return positions ? grundy::solve(game, *positions, options)
                       : grundy::solve(std::get<std::string>(game_), options);
    }));
  }

  std::size_t arity() const {
    return std::visit([](const auto& game) { return grundy::arity(game); }, game_);
  }

  py::object table(const Natural& first, const Natural& last, bool misere) const {
    const TableOptions asked{.convention = convention(misere)};
    return to_array(ask(asked, [&](GameView game, const TableOptions& options) {
      return grundy::table(game, first, last, options);
    }));
  }

  py::object period(std::optional<std::uint64_t> last, bool misere) const {
    const PeriodOptions asked{.last = last, .convention = convention(misere)};
    return to_answer(ask(asked, grundy::period));
  }

  py::object count(const Natural& first, const Natural& last, const Natural& heaps, bool unordered,
                   const std::optional<Natural>& modulus, bool misere, bool trust_guess) const {
    const CountOptions asked{.heaps = heaps,
                             .unordered = unordered,
                             .modulus = modulus,
                             .convention = convention(misere),
                             .trust_guess = trust_guess};
    const Counts counts = ask(asked, [&](GameView game, const CountOptions& options) {
      return grundy::count(game, first, last, options);
    });
    return to_answer(counts, asked);
  }

  py::list guess(std::optional<std::uint64_t> last, bool misere) const {
    const GuessOptions asked{.last = last, .convention = convention(misere)};
    py::list guesses;
    for (const GuessedFormula& found : ask(asked, grundy::guess)) guesses.append(to_answer(found));
    return guesses;
  }

 private:
  static Convention convention(bool misere) {
    return misere ? Convention::misere : Convention::normal;
  }

  template <class Options, class Question>
  std::invoke_result_t<Question, GameView, Options> ask(Options options, Question question) const {
    options.limits = limits_;
    if (const Rules* const rules = std::get_if<Rules>(&game_)) {
      // Python code belongs on the thread that asked. It shares the GIL as any other Python code
      // does: to take it anew for each position would cost 5 ms a time beside a busy thread.
      options.limits.on_progress = [checkpoint = Checkpoint()](const Progress&) { checkpoint(); };
      return question(*rules, options);
    }

    // Signal handlers run only on Python's own thread, so that hands the work over and listens.
    std::atomic<bool> cancel = false;
    options.limits.cancel = &cancel;
    auto answer = std::async(std::launch::async,
                             [&] { return question(std::get<std::string>(game_), options); });
    const auto wait_a_little = [&] { return answer.wait_for(std::chrono::milliseconds(20)); };
    while (without_gil(wait_a_little) == std::future_status::timeout) {
      if (PyErr_CheckSignals() == 0) continue;
      cancel = true;
      without_gil([&] { answer.wait(); });
      throw py::error_already_set();
    }
    return answer.get();
  }

  Game game_;
  Limits limits_;
};

void set_python_error(const char* name, const Error& error) {
  const py::module_ errors = py::module_::import("grundy._errors");
  const py::object with_keywords = errors.attr("with_keywords");
  py::set_error(errors.attr(name), call(with_keywords, py::make_tuple(to_str(error.what()))));
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): pybind11 sets the signature.
void translate_error(std::exception_ptr thrown) try {
  if (thrown) std::rethrow_exception(thrown);
} catch (const BadInput& error) {
  set_python_error("BadInput", error);
} catch (const OutOfReach& error) {
  set_python_error("OutOfReach", error);
} catch (const OutOfTime& error) {
  set_python_error("OutOfTime", error);
} catch (const IoError& error) {
  set_python_error("IoError", error);
} catch (const Error& error) {
  set_python_error("Error", error);
}

// Words take nanoseconds, far less than the wait to get the GIL back.
Natural nim_arithmetic(const Natural& largest, const auto& operation) {
  return (largest.fits_word() ? operation() : without_gil(operation)).number();
}

void define_core(py::module_& core) {
  py::register_local_exception_translator(translate_error);
  core.attr("VERSION") = GRUNDY_VERSION;
  core.attr("NO_VALUE") = no_value;

  py::class_<Rules>(core, "Rules", py::module_local()).def(py::init(&make_rules));
  py::class_<Subject>(core, "Subject")
      .def(py::init<std::string, unsigned, std::optional<double>, std::optional<std::uint64_t>>())
      .def(py::init<Rules, unsigned, std::optional<double>, std::optional<std::uint64_t>>())
      .def("solve", &Subject::solve)
      .def("arity", &Subject::arity)
      .def("table", &Subject::table)
      .def("period", &Subject::period)
      .def("count", &Subject::count)
      .def("guess", &Subject::guess);

  core.def("nim_product", [](const Natural& a, const Natural& b) {
    return nim_arithmetic(std::max(a, b), [&] { return Nimber(a) * Nimber(b); });
  });
  core.def("nim_inverse",
           [](const Natural& a) { return nim_arithmetic(a, [&] { return Nimber(a).inverse(); }); });
  core.def("nim_sqrt",
           [](const Natural& a) { return nim_arithmetic(a, [&] { return Nimber(a).sqrt(); }); });
}

}  // namespace
}  // namespace grundy::python

PYBIND11_MODULE(_core, core) { grundy::python::define_core(core); }
