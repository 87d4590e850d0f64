#pragma once

#include <algorithm>
#include <vector>

namespace grundy {

/// Leaves each item once, in ascending order.
template <class Item>
void sort_distinct(std::vector<Item>& items) {
  std::ranges::sort(items);
  items.erase(std::ranges::unique(items).begin(), items.end());
}

}  // namespace grundy
