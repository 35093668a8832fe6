#include "cluster/density/dbscan/dbscan_grid.hpp"

#include <climits>
#include <utility>

#include "spatial/search/grid.hpp"
#include "spatial/spanning/disjoint_sets.hpp"

namespace cp::inline cluster {
namespace {

// The grid counts neighbours one by one, where the tree counts whole nodes.
constexpr int kMaxMinSamples = 256;
// Distances that comparing two cells may cost for each of their points.
constexpr int kTriesPerPoint = 64;
// Checkpoints come after about this many points × min_samples.
constexpr int kBatchWork = 1 << 17;
constexpr int kNoCore = INT_MAX;
constexpr Grid::Stencil kTouching{1, 1, -1, -1};
// Nearest first, because that is where a count is most likely to end.
constexpr std::array kLines{0, -1, 1, -2, 2, -3, 3};

/// The length of (x, y) in the metric's norm.
double norm(const Metric& metric, double x, double y) {
  const double origin[] = {0, 0};
  const double corner[] = {x, y};
  const double reduced = metric.reduced(origin, corner, 2);
  return metric.is_squared() ? std::sqrt(reduced) : reduced;
}

/// The cells that can hold a point within one cell's diagonal, and a margin, of the middle cell.
Grid::Stencil stencil_for(const Metric& metric) {
  const double reach = norm(metric, 1, 1) * (1 + 16 * Grid::kPlacingError);
  Grid::Stencil stencil{-1, -1, -1, -1};
  for (int line = 0; line <= Grid::kMaxReach; ++line) {
    for (int column = 0; column <= Grid::kMaxReach; ++column) {
      const double gap = norm(metric, std::max(column - 1, 0), std::max(line - 1, 0));
      if (gap <= reach) stencil[line] = column;
    }
  }
  return stencil;
}

class CellClusters {
 public:
  CellClusters(const Grid& grid, const Radius& radius, const DbscanOptions& options)
      : grid_(grid),
        radius_(radius),
        metric_(options.metric),
        min_samples_(options.min_samples),
        is_core_(grid.points().rows, 1),
        is_all_core_(grid.cell_count(), 1),
        first_core_(grid.cell_count(), kNoCore),
        sets_(grid.cell_count()) {}

  bool gave_up() const { return gave_up_; }

  void find_cores(int cell, Grid::Sweep& sweep) {
    const int begin = grid_.start(cell);
    const int end = grid_.start(cell + 1);
    if (end - begin >= min_samples_) {
      first_core_[cell] = grid_.order()[begin];
      return;
    }
    metric_.specialise(2, [&](auto columns) { count_neighbours(cell, sweep, columns); });
  }

  /// Joins a cell to the later cells that have a core point within eps of one of its own.
  void link(int cell, Grid::Sweep& sweep) {
    if (first_core_[cell] == kNoCore) return;
    int root = sets_.find(cell);
    for (int line = 0; line <= Grid::kMaxReach; ++line) {
      const auto [begin, end] = sweep.around(cell, line);
      for (int other = std::max(begin, cell + 1); other < end; ++other) {
        if (first_core_[other] == kNoCore || sets_.find(other) == root) continue;
        if (!cores_touch(cell, other)) continue;
        sets_.unite(root, other);
        root = sets_.find(root);
      }
    }
  }

  /// Numbers the sets of cells by their first core row, and returns how many there are.
  int number_clusters() {
    const int cells = grid_.cell_count();
    std::vector<int> first_of_set(cells, kNoCore);
    for (int cell = 0; cell < cells; ++cell) {
      int& first = first_of_set[sets_.find(cell)];
      first = std::min(first, first_core_[cell]);
    }
    std::vector<int> firsts = first_of_set;
    std::erase(firsts, kNoCore);
    std::sort(firsts.begin(), firsts.end());
    for (int& first : first_of_set) {
      if (first == kNoCore) continue;
      first =
          static_cast<int>(std::lower_bound(firsts.begin(), firsts.end(), first) - firsts.begin());
    }
    cluster_of_cell_.resize(cells);
    for (int cell = 0; cell < cells; ++cell)
      cluster_of_cell_[cell] = first_of_set[sets_.find(cell)];
    return count(firsts);
  }

  /// Expects every role to start out as core.
  void label(int cell, Grid::Sweep& sweep, DbscanResult& result) const {
    const int begin = grid_.start(cell);
    const int end = grid_.start(cell + 1);
    const int* rows = grid_.order().data();
    int* labels = result.labels.data();
    for (int i = begin, own = cluster_of_cell_[cell]; i < end; ++i) labels[rows[i]] = own;
    if (is_all_core_[cell] != 0) return;
    for (int i = begin; i < end; ++i) {
      if (is_core_[i] != 0) continue;
      const int row = rows[i];
      const int cluster = lowest_cluster_in_reach(i, cell, sweep);
      result.labels[row] = cluster == kNoCore ? kNoise : cluster;
      result.roles[row] = cluster == kNoCore ? Role::noise : Role::border;
    }
  }

 private:
  const double* point(int i) const { return grid_.points().data.data() + 2 * i; }

  // Line by line, the points that still lack neighbours look for more.
  template <class Columns>
  void count_neighbours(int cell, Grid::Sweep& sweep, Columns columns) {
    struct Doubtful {
      int point;
      int lacking;
    };
    Doubtful doubtful[kMaxMinSamples];
    const int first = grid_.start(cell);
    int size = grid_.start(cell + 1) - first;
    for (int i = 0; i < size; ++i) doubtful[i] = {first + i, min_samples_};
    for (const int line : kLines) {
      if (size == 0) break;
      const Grid::Cells cells = sweep.around(cell, line);
      const int begin = grid_.start(cells.begin);
      const int others = grid_.start(cells.end) - begin;
      for (Doubtful one : std::span(doubtful, std::exchange(size, 0))) {
        one.lacking -= radius_.count_held(point(one.point), point(begin), others, columns);
        doubtful[size] = one;
        size += one.lacking > 0 ? 1 : 0;
      }
    }
    is_all_core_[cell] = size == 0 ? 1 : 0;
    // Points ascend, so the first that is missing here is the first core point.
    int core = first;
    for (int i = 0; i < size; ++i) {
      is_core_[doubtful[i].point] = 0;
      core += doubtful[i].point == core ? 1 : 0;
    }
    if (core < grid_.start(cell + 1)) first_core_[cell] = grid_.order()[core];
  }

  bool reaches_core(int i, int cell) const {
    return metric_.specialise(2, [&](auto columns) {
      for (int j = grid_.start(cell); j < grid_.start(cell + 1); ++j) {
        if (is_core_[j] != 0 && radius_.holds(point(i), point(j), columns)) return true;
      }
      return false;
    });
  }

  bool cores_touch(int cell, int other) {
    const int begin = grid_.start(cell);
    const int end = grid_.start(cell + 1);
    return (is_core_[begin] != 0 && reaches_core(begin, other)) ||
           later_cores_touch(begin, end, other);
  }

  [[gnu::noinline]] bool later_cores_touch(int begin, int end, int other) {
    if (end - begin == 1) return false;
    const int other_size = grid_.start(other + 1) - grid_.start(other);
    simd::Pair least = simd::load(point(grid_.start(other)));
    simd::Pair most = least;
    for (int j = grid_.start(other); j < grid_.start(other + 1); ++j) {
      least = simd::min(least, simd::load(point(j)));
      most = simd::max(most, simd::load(point(j)));
    }
    const double low[] = {least[0], least[1]};
    const double high[] = {most[0], most[1]};
    double tries_left = 1.0 * kTriesPerPoint * (end - begin + other_size);
    for (int i = begin + 1; i < end && !gave_up_; ++i) {
      if (is_core_[i] == 0 || metric_.reduced_gap(point(i), low, high, 2) > radius_.outer())
        continue;
      if (reaches_core(i, other)) return true;
      tries_left -= other_size;
      gave_up_ = tries_left < 0;
    }
    return false;
  }

  int lowest_cluster_in_reach(int i, int cell, Grid::Sweep& sweep) const {
    int lowest = cluster_of_cell_[cell];
    for (const int line : kLines) {
      if (lowest == 0) break;
      const auto [begin, end] = sweep.around(cell, line);
      for (int other = begin; other < end; ++other) {
        if (cluster_of_cell_[other] < lowest && reaches_core(i, other)) {
          lowest = cluster_of_cell_[other];
        }
      }
    }
    return lowest;
  }

  const Grid& grid_;
  Radius radius_;
  Metric metric_;
  int min_samples_;
  std::vector<std::uint8_t> is_core_;
  std::vector<std::uint8_t> is_all_core_;
  // For each cell, its lowest core row and its cluster; `kNoCore` in both if it has no core point.
  std::vector<int> first_core_;
  std::vector<int> cluster_of_cell_;
  DisjointSets sets_;
  bool gave_up_ = false;
};

/// Calls `work(cell, sweep)` on cells until enough points are done for a checkpoint.
template <class Work>
[[gnu::noinline]] int work_batch(const Grid& grid, int cell, int points, Grid::Sweep& sweep,
                                 const Work& work) {
  const int last = std::min(grid.start(cell) + points, grid.points().rows);
  for (; grid.start(cell) < last; ++cell) work(cell, sweep);
  return cell;
}

template <class Work>
Run for_each_cell(const Grid& grid, Grid::Stencil stencil, int batch, Work work) {
  Grid::Sweep sweep(grid, stencil);
  for (int cell = 0; cell < grid.cell_count();) {
    cell = work_batch(grid, cell, batch, sweep, work);
    co_yield Checkpoint{};
  }
}

}  // namespace

Run dbscan_on_grid(const Matrix& X, const DbscanOptions& options, DbscanResult& result,
                   bool& solved) {
  const Metric& metric = options.metric;
  if (X.cols > 2 || !metric.is_norm() || !options.weights.empty()) co_return;
  if (options.min_samples > kMaxMinSamples || !std::isnormal(options.eps * options.eps)) co_return;
  const double side = options.eps / norm(metric, 1, 1) * (1 - 4 * Grid::kPlacingError);
  Grid grid;
  co_await grid.build(X, side);
  const Grid::Stencil in_reach = stencil_for(metric);
  const int batch = kBatchWork / options.min_samples;
  CellClusters cells(grid, Radius(metric, options.eps, 2), options);
  co_yield Checkpoint{0.3};
  co_await for_each_cell(grid, in_reach, batch,
                         [&](int cell, Grid::Sweep& sweep) { cells.find_cores(cell, sweep); });
  co_yield Checkpoint{0.6};

  // Once the touching cells are joined, few of the costlier pairs are left to compare.
  const auto link = [&](int cell, Grid::Sweep& sweep) { cells.link(cell, sweep); };
  co_await for_each_cell(grid, kTouching, batch, link);
  co_await for_each_cell(grid, in_reach, batch, link);
  if (cells.gave_up()) co_return;
  co_yield Checkpoint{0.9};

  result = {std::vector<int>(X.rows), std::vector(X.rows, Role::core), cells.number_clusters()};
  co_await for_each_cell(grid, in_reach, batch,
                         [&](int cell, Grid::Sweep& sweep) { cells.label(cell, sweep, result); });
  solved = true;
}

}  // namespace cp::inline cluster
