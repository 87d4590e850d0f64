#pragma once

#include <cstdint>

#include "grundy/rules.hpp"

namespace grundy {

/// What a search knows of a position, in the 32 bits of a PositionTable. The mark of an acyclic
/// position is its bare value, which is what a DenseView reads.
class Mark {
 public:
  enum class Kind : std::uint32_t {
    acyclic = 0,  ///< With its value. No cycle can be reached from it.
    loopy = 2,    ///< With its value, which is finite although a cycle may be reached.
    endless = 3,  ///< With the place of its exits.
    instant = 4,
    open = 5,    ///< Its options are being solved.
    queued = 6,  ///< With the stamp of the expansion that met it last.
    blank = 7,
  };

  static constexpr std::uint32_t payload_limit = 1U << 29;
  static_assert(2 * payload_limit == detail::DenseView::no_value);

  explicit Mark(std::uint32_t bits) : bits_(bits) {}
  Mark(Kind kind, std::uint32_t payload = 0)
      : bits_(static_cast<std::uint32_t>(kind) * payload_limit + payload) {}

  std::uint32_t bits() const { return bits_; }
  Kind kind() const { return static_cast<Kind>(bits_ / payload_limit); }
  std::uint32_t payload() const { return bits_ % payload_limit; }

  bool is_finite() const { return kind() <= Kind::loopy; }
  bool is_solved() const { return kind() <= Kind::instant; }

 private:
  std::uint32_t bits_;
};

}  // namespace grundy
