#pragma once

#include <algorithm>
#include <functional>
#include <span>
#include <utility>
#include <vector>

#include "core/matrix.hpp"
#include "core/run.hpp"

namespace cp::inline spatial {

/// `std::sort` with checkpoints: it sorts blocks, and then merges them in pairs.
template <class Item, class Less = std::less<>>
Run paced_sort(std::span<Item> items, Less less = {}) {
  constexpr int kBlock = 1 << 16;
  const int size = count(items);
  const auto at = [=](int place) { return items.data() + std::min(place, size); };
  for (int begin = 0; begin < size; begin += kBlock) {
    if (begin > 0) co_yield Checkpoint{};
    std::sort(at(begin), at(begin + kBlock), less);
  }
  for (int width = kBlock; width < size; width *= 2) {
    for (int begin = 0; begin + width < size; begin += 2 * width) {
      co_yield Checkpoint{};
      const std::vector<Item> front(at(begin), at(begin + width));
      Item* out = at(begin);
      const Item* back = at(begin + width);
      const Item* end = at(begin + 2 * width);
      for (const Item& item : front) {
        while (back != end && less(*back, item)) *out++ = *back++;
        *out++ = item;
      }
    }
  }
}

/// Sorts by a number, and keeps the order of items that tie.
template <class Item, class Key>
Run paced_sort_by(std::vector<Item>& items, Key key) {
  std::vector<std::pair<double, int>> order(items.size());
  for (int i = 0; i < count(items); ++i) order[i] = {key(items[i]), i};
  co_await paced_sort(std::span(order));
  std::vector<Item> sorted(items.size());
  for (int i = 0; i < count(items); ++i) sorted[i] = std::move(items[order[i].second]);
  items = std::move(sorted);
}

}  // namespace cp::inline spatial
