#pragma once

#include <span>
#include <vector>

#include "app/scene/table.hpp"

namespace cp::inline app {

/// How many colours were picked to be told apart. Higher numbers get generated ones.
inline constexpr int kPaletteSize = 10;

/// Gives each cluster a colour number, so that it keeps its colour when a refit renumbers it.
/// Clusters are matched by the ground that they cover, which works when the points change too.
class Colours {
 public:
  /// `wanted` gives the first clusters their colours, whatever ground they cover.
  void match(const Table& table, Axes axes, std::span<const int> labels,
             std::span<const int> wanted = {});
  /// One for each cluster; or none, if each has its own number.
  std::vector<int> numbers() const;
  /// Also for labels that only earlier steps use. Negative labels stay as they are.
  int of(int label) const;

 private:
  int cell_of(Place place) const;

  std::vector<int> of_label_;
  int unused_ = 0;
  /// The colour that was last seen in each cell of a grid over the points, or -1.
  std::vector<int> ground_;
  Place low_;
  double side_ = 1;
};

}  // namespace cp::inline app
