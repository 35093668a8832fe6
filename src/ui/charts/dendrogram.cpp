#include "ui/charts/dendrogram.hpp"

#include <cmath>

#include "core/text.hpp"
#include "ui/widgets/paragraph.hpp"

namespace cp::inline ui {
namespace {

constexpr int kMostNumbered = 14;
constexpr int kMostNamed = 20;
constexpr int kMostLines = 4;
constexpr float kNameGap = 3;

std::string name_of(int leaf, const std::vector<std::string>& names) {
  return leaf < count(names) ? names[leaf] : std::to_string(leaf);
}

}  // namespace

Dendrogram::Dendrogram(const Tree& tree, const ChartScale& scale)
    : tree_(tree), scale_(scale), leaves_(count(tree.merges) + 1), nodes_(2 * leaves_ - 1) {
  const int merges = leaves_ - 1;
  for (int i = 0; i < merges; ++i) {
    const Tree::Merge& merge = tree.merges[i];
    nodes_[leaves_ + i] = {.leaves = nodes_[merge.left].leaves + nodes_[merge.right].leaves,
                           .height = merge.height};
  }
  for (int i = merges - 1; i >= 0; --i) {
    Node& left = nodes_[tree.merges[i].left];
    left.first = nodes_[leaves_ + i].first;
    nodes_[tree.merges[i].right].first = left.first + left.leaves;
  }
  for (int leaf = 0; leaf < leaves_; ++leaf) nodes_[leaf].x = nodes_[leaf].first + 0.5;
  for (int i = 0; i < merges; ++i)
    nodes_[leaves_ + i].x = (nodes_[tree.merges[i].left].x + nodes_[tree.merges[i].right].x) / 2;
}

int Dendrogram::name_lines(Painter& paint, const std::vector<std::string>& names,
                           float width) const {
  if (leaves_ < 2 || leaves_ > (names.empty() ? kMostNumbered : kMostNamed) ||
      !tree_.leaf_of_row.empty())
    return 0;
  float widest = 0;
  for (int leaf = 0; leaf < leaves_; ++leaf)
    widest = std::max(widest, paint.width(name_of(leaf, names), kTiny));
  return std::min(static_cast<int>(std::ceil((widest + kNameGap) * leaves_ / width)), kMostLines);
}

std::string Dendrogram::draw_names(Ui& ui, const std::vector<std::string>& names, int lines) const {
  const float room = lines * scale_.box.width() / leaves_ - kNameGap;
  std::vector<std::string> written(leaves_);
  for (int leaf = 0; leaf < leaves_; ++leaf) {
    const int place = nodes_[leaf].first;
    written[place] = fitted(ui.paint, name_of(leaf, names), kTiny, room);
    ui.paint.text({scale_.x(nodes_[leaf].x), scale_.y(0) + kNameLine * (1 + place % lines)},
                  written[place], ui.theme.text, kTiny, kMiddle);
  }
  return joined(written, ", ");
}

void Dendrogram::draw(Ui& ui, const Colours& colours) const {
  const float per_leaf = scale_.box.width() / leaves_;
  const float base = scale_.y(0);
  std::vector<bool> covered(nodes_.size());
  Pixel last{-1, -1};
  for (int i = leaves_ - 2; i >= 0; --i) {
    const Tree::Merge& merge = tree_.merges[i];
    const Node& node = nodes_[leaves_ + i];
    const bool current = i == tree_.current;
    const bool narrow = node.leaves * per_leaf < 1.5F;
    covered[merge.left] = covered[merge.right] = covered[leaves_ + i] || (narrow && merge.shown);
    if (!merge.shown || (covered[leaves_ + i] && !current)) continue;
    const Pixel top{scale_.x(node.x), scale_.y(node.height)};
    // A chain, as single linkage makes, has thousands of merges on each pixel.
    if (!current && std::abs(top.x - last.x) + std::abs(top.y - last.y) < 0.5F) continue;
    last = top;
    const Colour ink = current           ? ui.theme.text
                       : merge.label < 0 ? ui.theme.muted
                                         : ui.theme.cluster(colours.of(merge.label));
    const auto foot = [&](int child) {
      return Pixel{scale_.x(nodes_[child].x), narrow ? base : scale_.y(nodes_[child].height)};
    };
    const Pixel left = foot(merge.left);
    const Pixel right = foot(merge.right);
    const float half = current ? 1.1F : 0.55F;
    ui.paint.box({left.x - half, top.y - half, right.x + half, top.y + half}, ink, 0);
    for (const Pixel leg : {left, right})
      ui.paint.box({leg.x - half, std::min(top.y, leg.y), leg.x + half, std::max(top.y, leg.y)},
                   ink, 0);
  }
}

Spot Dendrogram::spot_of(int id) const {
  const Node& node = nodes_[id];
  Spot spot{{scale_.x(node.first) - 1, scale_.y(node.height) - 3,
             scale_.x(node.first + node.leaves) + 1, scale_.y(0)}};
  const bool own_leaves = tree_.leaf_of_row.empty();
  for (int row = 0; row < (own_leaves ? leaves_ : count(tree_.leaf_of_row)); ++row) {
    const int place_of_leaf = nodes_[own_leaves ? row : tree_.leaf_of_row[row]].first;
    if (place_of_leaf >= node.first && place_of_leaf < node.first + node.leaves)
      spot.rows.push_back(row);
  }
  spot.tip = {id >= leaves_           ? "chart.branch"
              : count(spot.rows) == 1 ? "chart.leaf"
                                      : "chart.leaves",
              {{"rows", count(spot.rows)},
               {"height", node.height},
               {"row", spot.rows.empty() ? 0 : spot.rows[0]}}};
  return spot;
}

int Dendrogram::branches() const {
  return static_cast<int>(std::ranges::count(tree_.merges, true, &Tree::Merge::shown));
}

Spot Dendrogram::branch(int index) const {
  int i = leaves_ - 2;
  while (!tree_.merges[i].shown || index-- > 0) --i;
  return spot_of(leaves_ + i);
}

Spot Dendrogram::spot_at(Pixel at) const {
  const Place place = scale_.value({at.x, at.y - 4});
  int id = count(nodes_) - 1;
  while (id >= leaves_ && (nodes_[id].height > place.y || !tree_.merges[id - leaves_].shown)) {
    const Tree::Merge& merge = tree_.merges[id - leaves_];
    id = place.x < nodes_[merge.right].first ? merge.left : merge.right;
  }
  return spot_of(id);
}

std::optional<Box> Dendrogram::place_of(int row) const {
  const std::vector<int>& leaf_of_row = tree_.leaf_of_row;
  if (row >= (leaf_of_row.empty() ? leaves_ : count(leaf_of_row))) return std::nullopt;
  const float x = scale_.x(nodes_[leaf_of_row.empty() ? row : leaf_of_row[row]].x);
  return Box{x, scale_.y(0), x, scale_.y(0)};
}

}  // namespace cp::inline ui
