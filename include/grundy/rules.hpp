#pragma once

// A game of your own, as a function that reports the moves of a position. See docs/library.md.

#include <array>
#include <concepts>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <utility>

namespace grundy {

/// The numbers of a position, each from 0 to 2^63 - 1.
using Numbers = std::span<const std::int64_t>;

/// A position that a move leaves, perhaps many times over.
struct Part {
  Numbers numbers;
  std::int64_t copies = 1;
};

namespace detail {

class MoveSink {
 public:
  virtual ~MoveSink() = default;
  virtual void split(std::span<const Part> parts) = 0;
  virtual void win() = 0;
  virtual void label(std::string_view /*text*/) {}
};

/// The values of small positions, so that a move to one is settled without a call.
struct DenseView {
  static constexpr std::uint32_t no_value = 1U << 30;  // Or more.

  std::uint32_t value_of(Numbers numbers) const {
    std::uint64_t bits = 0;
    std::uint64_t index = 0;
    for (const std::int64_t number : numbers) {
      bits |= static_cast<std::uint64_t>(number);
      index = index * stride + static_cast<std::uint64_t>(number);
    }
    return numbers.size() == arity && bits < side ? values[index] : no_value;
  }

  std::size_t arity = 0;
  std::uint64_t side = 0;  // A power of two, above every number of a position that is held.
  std::uint64_t stride = 0;
  const std::uint32_t* values = nullptr;
  std::uint32_t* reached = nullptr;  // Holds `stamp` at the value of each option so far.
  std::uint32_t stamp = 0;
};

}  // namespace detail

/// What rules report their moves to; each call is one move. A call may throw, to end the work.
class Moves {
 public:
  explicit Moves(detail::MoveSink& sink, detail::DenseView dense = {})
      : sink_(&sink), dense_(dense) {}

  /// A move to the position of these numbers. With none, it leaves nothing.
  template <std::integral... Integer>
  void move(Integer... numbers) const {
    using Array = std::array<std::int64_t, sizeof...(numbers)>;
    if (settles(dense_.value_of(Array{static_cast<std::int64_t>(numbers)...}))) return;
    const Array copy{static_cast<std::int64_t>(numbers)...};
    sink_->split(std::array{Part{copy}});
  }

  void move(Numbers numbers) const {
    if (!settles(dense_.value_of(numbers))) sink_->split(std::array{Part{numbers}});
  }

  /// A move to a sum of positions of one number each.
  template <std::integral... Integer>
  void split(Integer... heaps) const {
    using Heap = std::array<std::int64_t, 1>;
    Total total;
    (total.add(dense_.value_of(Heap{static_cast<std::int64_t>(heaps)}), 1), ...);
    if (sizeof...(heaps) > 0 && settles(total.value())) return;
    sink_->split(
        std::array<Part, sizeof...(heaps)>{Part{Heap{static_cast<std::int64_t>(heaps)}}...});
  }

  /// A move to a sum of any positions.
  void split(std::span<const Part> parts) const {
    Total total;
    for (const Part& part : parts) total.add(dense_.value_of(part.numbers), part.copies);
    if (parts.empty() || !settles(total.value())) sink_->split(parts);
  }

  /// The same, written in place: `split({{std::array{a, b}}, {std::array{c, d}, copies}})`.
  void split(std::initializer_list<Part> parts) const { split(std::span(parts)); }

  /// A move that wins the whole sum at once.
  void win() const { sink_->win(); }

  /// Names the next move in answers.
  void label(std::string_view text) const { sink_->label(text); }

 private:
  struct Total {
    void add(std::uint32_t part, std::int64_t copies) {
      if (copies % 2 != 0) bits ^= part;
      any |= copies < 0 ? detail::DenseView::no_value : part;
    }
    std::uint32_t value() const { return any < detail::DenseView::no_value ? bits : any; }

    std::uint32_t bits = 0;
    std::uint32_t any = 0;
  };

  bool settles(std::uint32_t value) const {
    if (value >= detail::DenseView::no_value) [[unlikely]] {
      return false;
    }
    dense_.reached[value] = dense_.stamp;
    return true;
  }

  detail::MoveSink* sink_;
  detail::DenseView dense_;
};

/// The rules of a game. They may raise numbers and may loop, but must give the same moves whenever
/// they are asked for the same position.
class Rules {
 public:
  using Generator = std::function<void(const Moves&, Numbers)>;

  /// `moves(Moves, a, b, ...)` takes a position as one to four integers, or as `Numbers` if
  /// positions are lists of any length.
  template <class Function>
  Rules(std::string name, Function moves)
      : Rules(std::move(name), arity_of<Function>(), [moves](const Moves& to, Numbers numbers) {
          Moves local = to;  // A copy that nothing else can reach stays in registers.
          if constexpr (constexpr std::size_t arity = arity_of<Function>(); arity == 0) {
            moves(local, numbers);
          } else {
            [&]<std::size_t... index>(std::index_sequence<index...>) {
              moves(local, numbers[index]...);
            }(std::make_index_sequence<arity>());
          }
        }) {}

  /// For a size of position that is known only at run time. An `arity` of 0 means any length.
  Rules(std::string name, std::size_t arity, Generator moves)
      : name_(std::move(name)), arity_(arity), moves_(std::move(moves)) {}

  /// Says which positions exist: tables skip the others.
  Rules& only_where(std::function<bool(Numbers)> is_legal) {
    is_legal_ = std::move(is_legal);
    return *this;
  }

  const std::string& name() const { return name_; }
  std::size_t arity() const { return arity_; }
  void moves(const Moves& to, Numbers position) const { moves_(to, position); }
  bool is_legal(Numbers position) const { return !is_legal_ || is_legal_(position); }

 private:
  template <class Function, class... Integers>
  static constexpr std::size_t arity_of() {
    if constexpr (sizeof...(Integers) > 4) {
      return 0;
    } else if constexpr (std::invocable<const Function&, Moves&, Integers...>) {
      return sizeof...(Integers);
    } else {
      return arity_of<Function, std::int64_t, Integers...>();
    }
  }

  std::string name_;
  std::size_t arity_;
  Generator moves_;
  std::function<bool(Numbers)> is_legal_;
};

}  // namespace grundy
