#pragma once

#include <cstdint>
#include <cstdio>
#include <optional>
#include <string>
#include <string_view>

#include "core/budget.hpp"

namespace grundy::cli {

/// Reads a file, or stdin for "-", a line at a time.
class LineReader {
 public:
  /// Throws IoError.
  LineReader(const std::string& path, Budget& budget);
  LineReader(const LineReader&) = delete;
  LineReader& operator=(const LineReader&) = delete;
  ~LineReader();

  /// The next line that is not blank, trimmed. It lasts until the next call.
  std::optional<std::string_view> next();

  /// "line 3": of the last line returned.
  std::string place() const;

 private:
  std::string name_;
  Budget& budget_;
  std::FILE* file_;
  char* buffer_ = nullptr;  // Grown by getline.
  std::size_t capacity_ = 0;
  std::uint64_t lines_read_ = 0;
  std::uint64_t line_returned_ = 1;
};

}  // namespace grundy::cli
