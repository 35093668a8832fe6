#pragma once

#include <numeric>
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

/// Every place in a list of that size: 0, 1, 2 and so on.
inline std::vector<int> numbers_below(int size) {
  std::vector<int> numbers(size);
  std::iota(numbers.begin(), numbers.end(), 0);
  return numbers;
}

/// The places of the labels from 0 up.
inline std::vector<int> labelled_rows(const std::vector<int>& labels) {
  std::vector<int> rows = numbers_below(static_cast<int>(labels.size()));
  std::erase_if(rows, [&](int row) { return labels[row] < 0; });
  return rows;
}

}  // namespace cp
