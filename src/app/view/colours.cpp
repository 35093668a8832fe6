#include "app/view/colours.hpp"

#include <algorithm>
#include <map>

namespace cp::inline app {
namespace {

constexpr int kCells = 64;
constexpr int kMostVoters = 5000;

}  // namespace

int Colours::cell_of(Place place) const {
  const auto along = [this](double offset) {
    return static_cast<int>(std::clamp(offset / side_ * kCells, 0.0, kCells - 1.0));
  };
  return along(place.y - low_.y) * kCells + along(place.x - low_.x);
}

void Colours::match(const Table& table, Axes axes, std::span<const int> labels,
                    std::span<const int> wanted) {
  if (count(labels) != table.rows() || labels.empty()) return;
  const int clusters = std::max(0, *std::ranges::max_element(labels) + 1);
  const int stride = 1 + table.rows() / kMostVoters;
  const int available = std::max(clusters, kPaletteSize);

  std::map<std::pair<int, int>, int> overlaps;
  for (int i = 0; i < table.rows() && !ground_.empty(); i += stride) {
    const int colour = ground_[cell_of(table.place(i, axes))];
    if (labels[i] >= 0 && colour >= 0 && colour < available) ++overlaps[{labels[i], colour}];
  }
  std::multimap<int, std::pair<int, int>> largest_first;
  for (const auto& [pair, votes] : overlaps) largest_first.emplace(-votes, pair);

  for (int label = 0; label < std::min(count(wanted), clusters); ++label) {
    if (wanted[label] < available)
      largest_first.emplace(-table.rows() - 1, std::pair{label, wanted[label]});
  }

  of_label_.assign(clusters, -1);
  std::vector<bool> taken(available);
  for (const auto& [votes, pair] : largest_first) {
    const auto [label, colour] = pair;
    if (of_label_[label] >= 0 || taken[colour]) continue;
    of_label_[label] = colour;
    taken[colour] = true;
  }
  int next = 0;
  unused_ = 0;
  for (int& colour : of_label_) {
    for (; colour < 0; ++next) colour = taken[next] ? -1 : next;
    unused_ = std::max(unused_, colour + 1);
  }

  const Bounds& bounds = table.bounds;
  low_ = {bounds.low[axes.x], table.columns() > 1 ? bounds.low[axes.y] : 0};
  side_ = bounds.longest_side() > 0 ? bounds.longest_side() : 1;
  ground_.assign(kCells * kCells, -1);
  for (int i = 0; i < table.rows(); i += stride) {
    if (labels[i] >= 0) ground_[cell_of(table.place(i, axes))] = of_label_[labels[i]];
  }
}

std::vector<int> Colours::numbers() const {
  const bool own = unused_ == count(of_label_) && std::ranges::is_sorted(of_label_);
  return own ? std::vector<int>() : of_label_;
}

int Colours::of(int label) const {
  if (label < 0) return label;
  return label < count(of_label_) ? of_label_[label] : unused_ + label - count(of_label_);
}

}  // namespace cp::inline app
