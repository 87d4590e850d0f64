// Both directions work by halves, since every shift of a Natural copies all of it.

#include "core/words.hpp"

namespace grundy {
namespace {

void spread_over_words(const Natural& number, std::span<std::uint64_t> words) {
  if (words.empty()) return;
  if (number.fits_word() || words.size() == 1) {
    words[0] = number.word();
    return;
  }
  const std::size_t half = words.size() / 2;
  const Natural high = number >> (64 * half);
  spread_over_words(number ^ (high << (64 * half)), words.first(half));
  spread_over_words(high, words.subspan(half));
}

}  // namespace

Words to_words(const Natural& number, std::size_t count) {
  Words words(count);
  spread_over_words(number, words);
  return words;
}

Natural from_words(std::span<const std::uint64_t> words) {
  while (!words.empty() && words.back() == 0) words = words.first(words.size() - 1);
  if (words.size() <= 1) return words.empty() ? 0 : words[0];
  const std::size_t half = words.size() / 2;
  return from_words(words.subspan(half)) << (64 * half) | from_words(words.first(half));
}

}  // namespace grundy
