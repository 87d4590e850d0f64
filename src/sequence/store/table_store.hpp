#pragma once

#include <chrono>
#include <cstdint>
#include <string>

#include "sequence/store/block_values.hpp"

namespace grundy {

/// The file that keeps one rule's table from run to run. It is only ever appended to.
class TableStore {
 public:
  /// Opens or creates the file, and tests its checksums. Throws BadInput, with the file as it was,
  /// if it is damaged, foreign, newer, of other rules, or in use by a writer.
  TableStore(const std::string& path, const std::string& rules, Budget& budget);
  TableStore(const TableStore&) = delete;
  TableStore& operator=(const TableStore&) = delete;
  ~TableStore();

  /// How many heaps the file holds.
  std::uint64_t size() const { return contents_.heaps(); }

  /// Appends the stored heaps up to `last`. It is always the same table.
  void load(ValueTable& values, std::uint64_t last) { loader_.load(values, last, budget_); }

  /// Makes this run the file's one writer, before it computes what it could not save.
  void begin_writing();

  /// Writes each full block, and a short one once a second. Cheap enough for every new value.
  void keep_up(const ValueTable& values);

  /// Writes all the values that the file lacks.
  void save(const ValueTable& values);

  /// Returns once the disk holds what was saved.
  void sync();

 private:
  using Clock = std::chrono::steady_clock;

  void write_block(const ValueTable& values);
  void drop_torn_tail();

  Budget& budget_;
  File file_;
  store::Contents contents_;
  store::BlockLoader loader_{file_, contents_};
  Clock::time_point last_write_;
  Clock::time_point last_sync_;
  bool is_writer_ = false;
  bool may_be_torn_ = true;
  bool is_synced_ = true;
};

}  // namespace grundy
