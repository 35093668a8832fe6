#pragma once

#include <span>
#include <vector>

namespace cp {

/// The items at some places. An empty list, which stands for an absent column, stays empty.
template <class T>
std::vector<T> pick(const std::vector<T>& items, std::span<const int> places) {
  std::vector<T> picked;
  if (items.empty()) return picked;
  picked.reserve(places.size());
  for (const int place : places) picked.push_back(items[place]);
  return picked;
}

}  // namespace cp
