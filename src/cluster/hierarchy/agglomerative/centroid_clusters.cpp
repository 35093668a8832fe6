#include <climits>

#include "cluster/hierarchy/agglomerative/live_clusters.hpp"
#include "cluster/hierarchy/exact_origin.hpp"
#include "core/parameter.hpp"
#include "core/pick.hpp"
#include "spatial/pairs/close_pairs.hpp"
#include "spatial/pairs/moving_cells.hpp"

namespace cp::inline cluster {
namespace {

/// Centroids in a k-d tree whose boxes follow them as they merge. It is planted afresh whenever
/// half of them have gone. Where it prunes too little, its leaves are the cells of a `Screen`.
/// A *place* is a row of `centroids_`; a *cost* is a squared height.
class CentroidClusters final : public LiveClusters {
 public:
  CentroidClusters(const Matrix& X, Linkage linkage)
      : LiveClusters(X.rows), linkage_(linkage), place_of_slot_(X.rows), live_(X.rows), trial_(X) {}

  Run start(const Matrix& X, std::vector<Edge>& edges) {
    std::vector<Entry> entries(X.rows);
    for (int i = 0; i < X.rows; ++i) entries[i].slot = i;
    co_await plant(shifted(X, exact_origin(X)), entries);
    for (int node = 0; node < count(nodes_); ++node) {
      if (nodes_[node].left == 0 && nodes_[node].end - nodes_[node].begin > leaf_size()) {
        merge_pile(node, edges);
      }
    }
  }

  bool is_stale() const override {
    return tree_has_lost_ != is_screened() || 2 * live_ < centroids_.rows;
  }

  Run refresh() override {
    Matrix centroids(0, centroids_.cols);
    std::vector<Entry> entries;
    for (const Node& node : nodes_) {
      for (int place = node.begin; node.left == 0 && place < node.end; ++place) {
        centroids.append_row(centroids_.row(place));
        entries.push_back(entries_[place]);
      }
    }
    if (tree_has_lost_) {
      co_await sort_into_cells(std::move(centroids), entries);
    } else {
      co_await plant(std::move(centroids), entries);
    }
  }

  Neighbour nearest(int slot, int favourite) override {
    const int place = place_of_slot_[slot];
    search_ = {centroids_.row(place), entries_[place].size, place, {kInfinity, INT_MAX}};
    with_columns(centroids_.cols, [&](auto columns) {
      // Slot -1 is lower than any, so it keeps a tie.
      if (favourite != kNoSlot)
        search_.best = {cost_to(place_of_slot_[favourite], columns), kNoSlot};
      is_screened() ? scan_cells() : descend(0, columns);
    });
    tree_has_lost_ = centroids_.cols >= Screen::kLeastColumns && trial_.is_lost();
    const auto [cost, found] = search_.best;
    return {std::sqrt(cost), found == kNoSlot ? favourite : found};
  }

 private:
  struct Entry {
    double size = 1;
    int slot = 0;
    int leaf = 0;
  };

  struct Node {
    int begin = 0;
    int end = 0;
    int left = 0;
    int parent = -1;
    double least_size = 1;
  };

  struct Search {
    const double* x = nullptr;
    double size = 0;
    int place = 0;
    Neighbour best;
  };

  // Boxes prune less in many columns, so fewer of them are worth measuring.
  int leaf_size() const { return std::clamp(6 * centroids_.cols, 16, 128); }
  bool is_screened() const { return !floors_.empty(); }
  double* low(int node) { return boxes_.row(node); }
  double* high(int node) { return boxes_.row(node) + boxes_.cols / 2; }

  double factor(double size) const {
    return linkage_ == Linkage::ward ? 2 * search_.size * size / (search_.size + size) : 1;
  }

  template <class Columns>
  double cost_to(int place, Columns columns) const {
    const double* centroid = centroids_.data.data() + place * columns;
    return factor(entries_[place].size) * squared_distance(search_.x, centroid, columns);
  }

  template <class Columns>
  double least_cost(int node, Columns columns) {
    return factor(nodes_[node].least_size) *
           Metric().reduced_gap(search_.x, low(node), high(node), columns);
  }

  template <class Columns>
  void descend(int node, Columns columns) {
    const Node& here = nodes_[node];
    if (here.left != 0) {
      const double costs[] = {least_cost(here.left, columns), least_cost(here.left + 1, columns)};
      const int nearer = costs[1] < costs[0] ? 1 : 0;
      if (costs[nearer] <= search_.best.distance) descend(here.left + nearer, columns);
      if (costs[1 - nearer] <= search_.best.distance) descend(here.left + 1 - nearer, columns);
      return;
    }
    for (int place = here.begin; place < here.end; ++place) {
      const Neighbour other{cost_to(place, columns), entries_[place].slot};
      if (other < search_.best && place != search_.place) search_.best = other;
    }
    pace_.add(here.end - here.begin + 4, columns);
    trial_.debt.add(here.end - here.begin + 4, columns);
  }

  void scan_cells() {
    const int own = entries_[search_.place].leaf;
    scan_cell(nodes_[own]);
    const std::span<const double> floors = cells_.floors_from(screen_, search_.place, own);
    for (int cell = 0; cell < count(nodes_); ++cell) {
      const double least = factor(nodes_[cell].least_size) * floors[cell] * floors[cell];
      if (cell != own && least <= search_.best.distance) scan_cell(nodes_[cell]);
    }
    pace_.add(count(nodes_), centroids_.cols / 8);
  }

  void scan_cell(const Node& cell) {
    const double* floors = floors_.data();
    screen_.floors_from(screen_, search_.place, cell.begin, cell.end, floors_.data() + cell.begin);
    const double least_factor = factor(cell.least_size);
    for (int place = cell.begin, end = cell.end; place < end; ++place) {
      const double square = floors[place] * floors[place];
      if (least_factor * square > search_.best.distance || place == search_.place) continue;
      if (factor(entries_[place].size) * square > search_.best.distance) continue;
      search_.best =
          std::min(search_.best, {cost_to(place, centroids_.cols), entries_[place].slot});
    }
    pace_.add(cell.end - cell.begin, centroids_.cols / 8);
  }

  Run sort_into_cells(Matrix centroids, const std::vector<Entry>& entries) {
    centroids_ = std::move(centroids);
    PivotCells cells;
    co_await find_cells(Screen(centroids_), cells);
    centroids_ = take_rows(centroids_, cells.order);
    entries_ = pick(entries, cells.order);
    cells_ = MovingCells(cells);
    screen_ = std::move(cells.screen);
    floors_.resize(live_ + Screen::kGroup);
    nodes_.assign(cells.pivot_screen.rows(), {});
    boxes_ = Matrix(count(nodes_), 0);
    for (int place = 0; place < live_; ++place) {
      const int cell = entries_[place].leaf = cells.pivots[place / Screen::kGroup];
      if (nodes_[cell].end == 0) nodes_[cell].begin = place;
      nodes_[cell].end = place + 1;
      place_of_slot_[entries_[place].slot] = place;
    }
    for (int cell = 0; cell < count(nodes_); ++cell) refit(cell);
  }

  void combine(int gone, int kept) override {
    // The larger keeps its place, because it moves less.
    int stays = place_of_slot_[kept];
    int leaves = place_of_slot_[gone];
    if (size(gone) > size(kept)) std::swap(stays, leaves);
    const double total = size(gone) + size(kept);
    const double share = linkage_ == Linkage::median ? 0.5 : entries_[leaves].size / total;
    for (int j = 0; j < centroids_.cols; ++j) {
      centroids_(stays, j) += share * (centroids_(leaves, j) - centroids_(stays, j));
    }
    const int staying_leaf = entries_[stays].leaf;
    const int leaving_leaf = entries_[leaves].leaf;
    entries_[stays] = {total, kept, staying_leaf};
    place_of_slot_[kept] = stays;
    if (is_screened()) {
      screen_.set(stays, centroids_.row(stays));
      cells_.include(screen_, stays, staying_leaf);
    }
    remove(leaves);
    refit_upwards(staying_leaf);
    if (leaving_leaf != staying_leaf) refit_upwards(leaving_leaf);
  }

  void remove(int place) {
    const int last = --nodes_[entries_[place].leaf].end;
    --live_;
    if (last == place) return;
    centroids_.set_row(place, centroids_.row(last));
    if (is_screened()) screen_.set(place, centroids_.row(place));
    entries_[place] = entries_[last];
    place_of_slot_[entries_[place].slot] = place;
  }

  // Every search from a pile would have to look at all of it.
  void merge_pile(int leaf, std::vector<Edge>& edges) {
    Node& pile = nodes_[leaf];
    for (int place = pile.begin + 1; place < pile.end; ++place) {
      edges.push_back({entries_[place - 1].slot, entries_[place].slot, 0});
      vacate(entries_[place - 1].slot);
    }
    const int slot = entries_[pile.end - 1].slot;
    sizes_[slot] = pile.end - pile.begin;
    live_ -= sizes_[slot] - 1;
    entries_[pile.begin] = {1.0 * sizes_[slot], slot, leaf};
    place_of_slot_[slot] = pile.begin;
    pile.end = pile.begin + 1;
    refit_upwards(leaf);
  }

  Run plant(Matrix centroids, const std::vector<Entry>& entries) {
    centroids_.cols = centroids.cols;
    KdTree tree;
    co_await tree.build(std::move(centroids), leaf_size());
    centroids_ = tree.points();
    entries_.resize(entries.size());
    nodes_.resize(tree.nodes().size());
    boxes_ = Matrix(count(nodes_), 2 * centroids_.cols);
    for (int node = count(nodes_) - 1; node >= 0; --node) {
      const auto [begin, end, left] = tree.nodes()[node];
      nodes_[node] = {begin, end, left};
      if (left != 0) nodes_[left].parent = nodes_[left + 1].parent = node;
      for (int place = begin; left == 0 && place < end; ++place) {
        entries_[place] = entries[tree.order()[place]];
        entries_[place].leaf = node;
        place_of_slot_[entries_[place].slot] = place;
      }
      refit(node);
      if (pace_.due(16.0 * centroids_.cols)) co_yield Checkpoint{};
    }
  }

  // An empty node gets an inside-out box, which is infinitely far from everything. A cell's box
  // has no columns.
  void refit(int node) {
    Node& here = nodes_[node];
    const int columns = boxes_.cols / 2;
    double* least = low(node);
    double* most = high(node);
    std::fill_n(least, columns, kInfinity);
    std::fill_n(most, columns, -kInfinity);
    here.least_size = slots();
    const auto include = [&](const double* from, const double* to, double size) {
      for (int j = 0; j < columns; ++j) {
        least[j] = std::min(least[j], from[j]);
        most[j] = std::max(most[j], to[j]);
      }
      here.least_size = std::min(here.least_size, size);
    };
    if (here.left == 0) {
      for (int place = here.begin; place < here.end; ++place) {
        include(centroids_.row(place), centroids_.row(place), entries_[place].size);
      }
    } else {
      for (int child = here.left; child < here.left + 2; ++child) {
        include(low(child), high(child), nodes_[child].least_size);
      }
    }
  }

  void refit_upwards(int leaf) {
    for (int node = leaf; node >= 0; node = nodes_[node].parent) refit(node);
  }

  Linkage linkage_;
  Matrix centroids_;
  std::vector<Entry> entries_;
  std::vector<int> place_of_slot_;
  std::vector<Node> nodes_;
  Matrix boxes_;
  int live_;
  Search search_;
  TreeTrial trial_;
  bool tree_has_lost_ = false;
  Screen screen_;
  MovingCells cells_;
  std::vector<double> floors_;
};

}  // namespace

Run centroid_clusters(const Matrix& X, Linkage linkage, std::vector<Edge>& edges,
                      std::unique_ptr<LiveClusters>& clusters) {
  auto centroids = std::make_unique<CentroidClusters>(X, linkage);
  co_await centroids->start(X, edges);
  clusters = std::move(centroids);
}

}  // namespace cp::inline cluster
