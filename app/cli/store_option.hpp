#pragma once

#include "cli/command.hpp"

namespace grundy::cli {

inline constexpr Option store_option{"--store", "FILE",
                                     "Keep the table in FILE, and go on from what it holds"};

/// Ties the one table that a question needs to the file of --store, if there is one.
class StoredTable {
 public:
  /// Both throw BadInput if there are two tables, or a search in the place of one.
  StoredTable(const Context& context, const Game& game);
  StoredTable(const Context& context, const Sum& sum);

  /// Ends a run that has answered, with the file safe on the disk.
  void sync() const;

 private:
  Sequence* sequence_ = nullptr;
};

}  // namespace grundy::cli
