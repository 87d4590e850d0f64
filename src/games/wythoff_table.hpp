#pragma once

#include <cstdint>
#include <vector>

#include "core/budget.hpp"
#include "core/evaluator.hpp"

namespace grundy {

/// The values of Wythoff's game for smaller numbers below `rows_` and larger ones below `columns_`.
class WythoffTable final : public Evaluator {
 public:
  explicit WythoffTable(Budget& budget) : budget_(budget), claim_(budget, "the table of values") {}

  std::optional<ExactValue> value(const Position& position, Effort effort) override;

 private:
  struct Size {
    std::uint64_t rows;
    std::uint64_t columns;
  };

  bool is_affordable(Size size, Effort effort) const;
  Size with_room(Size needed, Effort effort) const;
  void build(std::uint64_t rows, std::uint64_t columns);

  Budget& budget_;
  MemoryClaim claim_;
  std::uint64_t rows_ = 0;
  std::uint64_t columns_ = 0;
  std::vector<std::uint32_t> values_;  // Column by column.
};

}  // namespace grundy
