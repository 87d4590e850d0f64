#include "core/key_index.hpp"

#include <functional>

#include "grundy/error.hpp"

namespace grundy {
namespace {

std::uint32_t short_hash(std::string_view key) {
  return static_cast<std::uint32_t>(std::hash<std::string_view>{}(key));
}

}  // namespace

KeyIndex::KeyIndex(Budget& budget, const std::string& purpose)
    : bytes_(budget, purpose), starts_(budget, purpose), slots_(budget, purpose) {
  starts_.push_back(0);
  slots_.resize(16);
}

std::uint32_t KeyIndex::insert(std::string_view key) {
  if (size() >= slots_.size() / 4 * 3) grow();
  const std::uint32_t hash = short_hash(key);
  Slot& slot = slots_[place_of(key, hash)];
  if (slot.number_after == 0) {
    starts_.make_room(1);  // First, so that a refusal changes nothing.
    bytes_.append(key);
    starts_.push_back(bytes_.size());
    slot = {hash, size()};
  }
  return slot.number_after - 1;
}

std::optional<std::uint32_t> KeyIndex::find(std::string_view key) const {
  const Slot& slot = slots_[place_of(key, short_hash(key))];
  return slot.number_after == 0 ? std::nullopt : std::optional(slot.number_after - 1);
}

std::size_t KeyIndex::place_of(std::string_view key, std::uint32_t hash) const {
  const std::size_t mask = slots_.size() - 1;
  for (std::size_t place = hash & mask;; place = (place + 1) & mask) {
    const Slot& slot = slots_[place];
    if (slot.number_after == 0 || (slot.hash == hash && (*this)[slot.number_after - 1] == key)) {
      return place;
    }
  }
}

void KeyIndex::grow() {
  if (slots_.size() > INT32_MAX / 2) {
    throw OutOfReach("there are more than the limit of 8e8 positions or names; ask for less");
  }
  ClaimedVector<Slot> larger = slots_.empty_twin();
  larger.resize(2 * slots_.size());
  const std::size_t mask = larger.size() - 1;
  for (const Slot& slot : slots_) {
    if (slot.number_after == 0) continue;
    std::size_t place = slot.hash & mask;
    while (larger[place].number_after != 0) place = (place + 1) & mask;
    larger[place] = slot;
  }
  slots_.swap(larger);
}

}  // namespace grundy
