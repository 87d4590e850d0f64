#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "core/budget.hpp"
#include "grundy/natural.hpp"
#include "sequence/period.hpp"
#include "sequence/value_table.hpp"

namespace grundy {

class TableStore;
namespace take_and_break {
struct CodeShape;
}

/// What a theorem can say of a rule's period.
enum class Periodicity {
  unprovable,  ///< No theorem covers the rule.
  provable,    ///< If a period appears, a theorem proves it.
  certain,     ///< A period must appear, and a theorem will prove it.
};

inline constexpr std::uint64_t usual_last_heap = 2'000'000;

/// Computes the values of one rule on one heap. A kernel knows nothing of games or questions.
class Kernel {
 public:
  virtual ~Kernel() = default;

  /// The rule in its shortest notation. Stored tables bear this name, so it must never change.
  virtual std::string rules() const = 0;

  /// Appends the exact values of heaps values.size()..last, for which the table has room. It is
  /// always the same table. If the budget ends the work, the table keeps exact values only and a
  /// later call goes on from there.
  virtual void extend(ValueTable& values, std::uint64_t last) = 0;

  /// Hears that the table has gained stored values, from which `cost` may learn.
  virtual void study(const ValueTable& /*values*/) {}

  /// About how many nanoseconds one thread needs for heaps 0..last. It decides what is tried, so
  /// it must not depend on the clock, the threads or the vector target.
  virtual double cost(std::uint64_t last) const = 0;

  virtual Periodicity periodicity() const = 0;

  /// Where the search for a period ends, if the user names no heap.
  virtual std::uint64_t default_last_heap() const { return usual_last_heap; }

  /// No table that ends before this heap can prove a period.
  virtual std::uint64_t earliest_proof() const { return 0; }

  /// The least period and preperiod, if these values prove one. It costs less than they did.
  virtual std::optional<ProvedPeriod> prove_period(const ValueTable& values) const = 0;

  /// The heaps that the sparse-space method must treat one by one.
  using RareHeaps = PeriodAnswer::RareHeaps;
  /// Nothing if the rule has no splits or no mask makes heaps rare.
  virtual std::optional<RareHeaps> rare_heaps(const ValueTable& /*values*/) const {
    return std::nullopt;
  }

  /// Null unless the theory of rare heaps applies to the rule.
  virtual const take_and_break::CodeShape* two_part_shape() const { return nullptr; }
};

/// The values of a rule on heaps 0, 1, 2, ...: a table that grows on demand, until a proved period
/// answers for every heap.
class Sequence {
 public:
  /// A period that may not exist is sought this long, for a heap that no table can hold. The unit
  /// is that of Kernel::cost.
  static constexpr double doubtful_search_cost = 8e9;

  Sequence(std::unique_ptr<Kernel> kernel, Budget& budget);
  ~Sequence();

  /// From now on, takes values from this file where it has them, and adds the rest as they are
  /// computed, even if the budget ends the work. Throws as TableStore does.
  void keep_in(const std::string& path);
  /// Returns once the disk holds that file, with all the table's values.
  void sync_store();

  /// Lets the file go.
  void close_store();
  bool has_store() const { return store_ != nullptr; }

  /// Makes the values of heaps 0..last known. Returns false if modest effort is not enough.
  bool reach(const Natural& last, Effort effort);

  /// Goes a little past a heap that is just outside the table, if that is modest work. Heaps often
  /// come in ascending order, and kernels are slow to go one heap at a time.
  void anticipate(const Natural& heap);

  /// Grows the table until it proves a period or holds heap `last`. Progress is told against
  /// `goal`, if that is further.
  void seek_period(std::uint64_t last, std::uint64_t goal = 0);

  /// Takes a period that was proved without the table. It serves once the table holds one lap.
  void expect_period(ProvedPeriod period) { expected_period_ = std::move(period); }

  /// The value of a heap that has been reached.
  Natural operator[](const Natural& heap) const;

  bool in_table(const Natural& heap) const { return heap < table_.size(); }
  /// Whether memory would hold the table up to this heap.
  bool fits(std::uint64_t heap) const;
  const ValueTable& table() const { return table_; }
  const std::optional<ProvedPeriod>& period() const { return period_; }
  const Kernel& kernel() const { return *kernel_; }

 private:
  bool is_known(const Natural& heap) const { return period_ || in_table(heap); }
  std::uint64_t next_stop(std::uint64_t last) const;
  std::uint64_t stored_heaps() const;
  void grow_to(std::uint64_t last);
  void compute_to(std::uint64_t last);
  void look_for_period();

  std::unique_ptr<Kernel> kernel_;
  Budget& budget_;
  ValueTable table_;
  std::unique_ptr<TableStore> store_;
  std::optional<ProvedPeriod> period_;
  std::optional<ProvedPeriod> expected_period_;
  std::uint64_t size_at_last_look_ = 0;
};

}  // namespace grundy
