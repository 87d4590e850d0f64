#pragma once

#include <cstdint>
#include <string>

#include "sequence/store/format.hpp"
#include "sequence/value_table.hpp"

namespace grundy::store {

/// Writes the next block of `values`, which has more than the file.
void write_next_block(File& file, Contents& contents, const ValueTable& values);

/// Copies stored values to a table.
class BlockLoader {
 public:
  BlockLoader(const File& file, const Contents& contents) : file_(file), contents_(contents) {}

  /// Appends heaps up to `last`, or to the end of the file. Throws Damage.
  void load(ValueTable& values, std::uint64_t last, const Budget& budget);

 private:
  const File& file_;
  const Contents& contents_;
  // The last block that was read, since a table may take it a few heaps at a time.
  std::size_t index_ = 0;
  std::string planes_;
};

}  // namespace grundy::store
