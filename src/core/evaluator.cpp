#include "core/evaluator.hpp"

#include "grundy/error.hpp"

namespace grundy {

std::optional<ExactValue> GeneralEvaluator::value(const Position& position, Effort effort) {
  std::optional<GeneralValue> found = general_value(position, effort);
  if (found && found->is_finite()) return ExactValue{std::move(found->value), Basis::computed};
  if (effort == Effort::modest) return std::nullopt;
  throw OutOfReach(
      found->kind == GeneralValue::Kind::instant
          ? "it wins at once, and so has none; `grundy solve` decides its sums"
          : "it has none, since play can go on for ever; `grundy solve` decides its sums");
}

}  // namespace grundy
