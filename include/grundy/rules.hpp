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

  /// 0 unless it holds positions of this many numbers.
  std::uint64_t side_for(std::size_t count) const { return count == arity ? side : 0; }

  /// For a position whose numbers are all below the side.
  std::uint64_t index_of(Numbers numbers) const {
    std::uint64_t index = 0;
    for (const std::int64_t number : numbers)
      index = index * stride + static_cast<std::uint64_t>(number);
    return index;
  }

  bool holds(Numbers numbers) const {
    std::uint64_t bits = 0;
    for (const std::int64_t number : numbers) bits |= static_cast<std::uint64_t>(number);
    return bits < side_for(numbers.size());
  }

  std::uint32_t value_of(Numbers numbers) const {
    return holds(numbers) ? values[index_of(numbers)] : no_value;
  }

  std::size_t arity = 0;
  std::uint64_t side = 0;  // A power of two.
  std::uint64_t stride = 0;
  const std::uint32_t* values = nullptr;
  std::uint32_t* reached = nullptr;  // Holds `stamp` at the value of each option so far.
  std::uint32_t stamp = 0;
};

/// Consecutive positions of a table. Until the sink hears of a move, the rules go from one to the
/// next without returning, which for a few moves would cost more than the moves themselves.
struct Streak {
  /// Returns whether it has stored the value of the position at hand, and stepped to the next.
  bool go_on(DenseView& view) {
    if (place == last) return false;
    std::uint32_t mex = 0;
    while (view.reached[mex] == view.stamp) ++mex;
    if (mex >= value_bound) return false;
    *place++ = mex;
    *stamp = ++view.stamp;
    ++*number;
    return true;
  }

  void stop() { last = place; }

  std::uint32_t* place = nullptr;  // For the value of the position at hand.
  std::uint32_t* last = nullptr;
  std::int64_t* number = nullptr;  // The last one of that position.
  std::uint32_t* stamp = nullptr;
  std::uint32_t value_bound = 0;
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
    std::uint64_t index = 0;
    ((index = index * dense_.stride + static_cast<std::uint64_t>(numbers)), ...);
    const bool is_held =
        (static_cast<std::uint64_t>(numbers) | ... | 0) < dense_.side_for(sizeof...(numbers));
    if (is_held && settles(dense_.values[index])) [[likely]] {
      return;
    }
    report_move(*sink_, static_cast<std::int64_t>(numbers)...);
  }

  void move(Numbers numbers) const {
    if (!settles(dense_.value_of(numbers))) sink_->split(std::array{Part{numbers}});
  }

  /// A move to a sum of positions of one number each.
  template <std::integral... Integer>
  void split(Integer... heaps) const {
    const bool are_held =
        sizeof...(heaps) > 0 && (static_cast<std::uint64_t>(heaps) | ... | 0) < dense_.side_for(1);
    if (are_held && (dense_.values[heaps] | ... | 0) < detail::DenseView::no_value) [[likely]] {
      dense_.reached[(dense_.values[heaps] ^ ... ^ 0)] = dense_.stamp;
      return;
    }
    report_split(*sink_, static_cast<std::int64_t>(heaps)...);
  }

  /// A move to a sum of any positions.
  void split(std::span<const Part> parts) const {
    std::uint32_t total = 0;
    bool is_known = !parts.empty();
    for (const Part& part : parts) {
      const std::uint32_t value = dense_.value_of(part.numbers);
      is_known &= value < detail::DenseView::no_value && part.copies >= 0;
      total ^= part.copies % 2 != 0 ? value : 0;
    }
    if (!is_known || !settles(total)) sink_->split(parts);
  }

  /// The same, written in place: `split({{std::array{a, b}}, {std::array{c, d}, copies}})`.
  void split(std::initializer_list<Part> parts) const { split(std::span(parts)); }

  /// A move that wins the whole sum at once.
  void win() const { sink_->win(); }

  /// Names the next move in answers.
  void label(std::string_view text) const { sink_->label(text); }

 private:
  friend class Rules;

  // Out of line, so that a loop over moves holds nothing but the common case.
  [[gnu::noinline, gnu::cold]] static void report_move(detail::MoveSink& sink, auto... numbers) {
    sink.split(std::array{Part{std::array<std::int64_t, sizeof...(numbers)>{numbers...}}});
  }

  [[gnu::noinline, gnu::cold]] static void report_split(detail::MoveSink& sink, auto... heaps) {
    sink.split(std::array<Part, sizeof...(heaps)>{Part{std::array{heaps}}...});
  }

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
      : name_(std::move(name)),
        arity_(arity_of<Function>()),
        moves_([moves](const Moves& to, Numbers numbers, detail::Streak* streak) {
          Moves local = to;  // A copy that nothing else can reach stays in registers.
          do {
            if constexpr (constexpr std::size_t arity = arity_of<Function>(); arity == 0) {
              moves(local, numbers);
            } else {
              [&]<std::size_t... index>(std::index_sequence<index...>) {
                moves(local, numbers[index]...);
              }(std::make_index_sequence<arity>());
            }
          } while (streak != nullptr && streak->go_on(local.dense_));
        }) {}

  /// For a size of position that is known only at run time. An `arity` of 0 means any length.
  Rules(std::string name, std::size_t arity, Generator moves)
      : name_(std::move(name)),
        arity_(arity),
        moves_([moves = std::move(moves)](const Moves& to, Numbers numbers, detail::Streak*) {
          moves(to, numbers);
        }) {}

  /// Says which positions exist: tables skip the others.
  Rules& only_where(std::function<bool(Numbers)> is_legal) {
    is_legal_ = std::move(is_legal);
    return *this;
  }

  const std::string& name() const { return name_; }
  std::size_t arity() const { return arity_; }
  void moves(const Moves& to, Numbers position, detail::Streak* streak = nullptr) const {
    moves_(to, position, streak);
  }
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
  std::function<void(const Moves&, Numbers, detail::Streak*)> moves_;
  std::function<bool(Numbers)> is_legal_;
};

}  // namespace grundy
