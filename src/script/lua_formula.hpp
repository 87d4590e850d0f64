#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "core/budget.hpp"
#include "grundy/rules.hpp"

namespace grundy {

class Sandbox;

/// A user's one-line Lua formula in some integers. Every function throws BadInput, and an
/// evaluation obeys the Budget.
class LuaFormula {
 public:
  LuaFormula(std::string_view text, std::span<const std::string> variables, Budget& budget);
  ~LuaFormula();

  std::int64_t integer(Numbers arguments);
  bool truth(Numbers arguments);

 private:
  void evaluate(Numbers arguments);

  std::unique_ptr<Sandbox> sandbox_;
};

}  // namespace grundy
