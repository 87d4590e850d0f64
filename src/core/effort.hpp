#pragma once

namespace grundy {

/// How hard to work for a value.
enum class Effort {
  modest,  ///< The answer can do without it: give up, rather than keep the user waiting.
  full,    ///< The answer needs it: spend the budget, and throw OutOfReach if that is not enough.
};

}  // namespace grundy
