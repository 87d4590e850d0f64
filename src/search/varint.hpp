#pragma once

// Numbers as bytes, seven bits to each, so that the keys of small positions are short.

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "grundy/rules.hpp"

namespace grundy {

inline void append_varint(std::string& bytes, std::uint64_t number) {
  for (; number >= 128; number >>= 7) bytes += static_cast<char>(number | 128);
  bytes += static_cast<char>(number);
}

inline std::uint64_t take_varint(std::string_view& bytes) {
  std::uint64_t number = 0;
  for (unsigned shift = 0;; shift += 7) {
    const auto byte = static_cast<unsigned char>(bytes.front());
    bytes.remove_prefix(1);
    number |= std::uint64_t{byte & 127U} << shift;
    if (byte < 128) return number;
  }
}

inline void pack_numbers(Numbers numbers, std::string& bytes) {
  bytes.clear();
  for (const std::int64_t number : numbers) append_varint(bytes, number);
}

inline void unpack_numbers(std::string_view bytes, std::vector<std::int64_t>& numbers) {
  numbers.clear();
  while (!bytes.empty()) numbers.push_back(static_cast<std::int64_t>(take_varint(bytes)));
}

}  // namespace grundy
