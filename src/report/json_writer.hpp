#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "report/output.hpp"

namespace grundy {

/// Writes one JSON document as one line, as it goes: a table may be longer than memory, and its
/// numbers longer than 64 bits.
class JsonWriter {
 public:
  explicit JsonWriter(Output& out) : out_(out) {}

  /// Names the next value in an object.
  JsonWriter& key(std::string_view name);

  void string(std::string_view text);
  void boolean(bool truth) { literal(truth ? "true" : "false"); }
  void null() { literal("null"); }
  void number(const Natural& number);
  /// A decimal string, which a reader with doubles cannot round; or null.
  void decimal(const std::optional<Natural>& number);
  void string_or_null(const std::optional<std::string>& text) { text ? string(*text) : null(); }

  /// A value that is already JSON.
  void literal(std::string_view text);

  void open(char bracket);
  void close(char bracket);

  template <class WriteMembers>
  void object(WriteMembers write_members) {
    open('{');
    write_members();
    close('}');
  }

  template <class Items, class WriteItem>
  void array(const Items& items, WriteItem write_item) {
    open('[');
    for (const auto& item : items) write_item(item);
    close(']');
  }

 private:
  Output& out_;
  unsigned depth_ = 0;
  bool after_value_ = false;
};

}  // namespace grundy
