#include "reduce/manifold/isomap/geodesics.hpp"

#include <algorithm>

#include "core/parameter.hpp"
#include "core/random.hpp"
#include "linalg/dense.hpp"
#include "spatial/search/neighbours.hpp"

namespace cp::inline reduce {
namespace {

class PathSearch {
 public:
  explicit PathSearch(const SparseMatrix& graph)
      : graph_(graph), finished_(graph.size()), previous_(graph.size()) {}

  /// Fills `distances`, which later searches read. Returns the work that it took.
  double search(int source, double* distances) {
    const int n = graph_.size();
    std::fill_n(distances, n, kInfinity);
    double work = n;
    reach(source, source, 0, distances);
    while (!queue_.empty()) {
      std::pop_heap(queue_.begin(), queue_.end());
      const double distance = -queue_.back().distance;
      const int row = queue_.back().row;
      queue_.pop_back();
      if (distance > distances[row]) continue;
      if (finished_[row] != nullptr) {
        shorten_paths(distances, distance, finished_[row], n);
        work += n;
        continue;
      }
      for (int e = graph_.starts[row]; e < graph_.starts[row + 1]; ++e) {
        const double onward = distance + graph_.values[e];
        if (onward < distances[graph_.columns[e]]) reach(graph_.columns[e], row, onward, distances);
      }
      work += 50 + 4 * (graph_.starts[row + 1] - graph_.starts[row]);
    }
    finished_[source] = distances;
    return work;
  }

  /// Complete only after the first search.
  const std::vector<int>& previous() const { return previous_; }

 private:
  void reach(int row, int from, double distance, double* distances) {
    distances[row] = distance;
    previous_[row] = from;
    queue_.push_back({-distance, row});
    std::push_heap(queue_.begin(), queue_.end());
  }

  const SparseMatrix& graph_;
  std::vector<const double*> finished_;
  std::vector<int> previous_;
  /// Distances are negated, so that the nearest is on top.
  std::vector<Neighbour> queue_;
};

}  // namespace

void shorten_paths(double* distances, double detour, const double* onward, int size) {
  int j = 0;
  for (; j + 8 <= size; j += 8) {
    for (int at = j; at < j + 8; at += 2) {
      simd::store(distances + at,
                  simd::min(simd::load(distances + at), detour + simd::load(onward + at)));
    }
  }
  for (; j < size; ++j) distances[j] = std::min(distances[j], detour + onward[j]);
}

Run all_geodesics(const SparseMatrix& graph, Matrix& distances) {
  const int n = graph.size();
  co_await make_zeros(n, n, distances);
  PathSearch paths(graph);
  // Scattered sources soon hem in every search.
  const std::vector<int> sources = RandomState(0).permutation(n);
  Pace pace;
  for (int i = 0; i < n; ++i) {
    if (pace.due(paths.search(sources[i], distances.row(sources[i])))) {
      co_yield Checkpoint{1.0 * i / n};
    }
  }
}

std::vector<int> paths_to(const SparseMatrix& graph, int source) {
  PathSearch paths(graph);
  std::vector<double> distances(graph.size());
  paths.search(source, distances.data());
  return paths.previous();
}

}  // namespace cp::inline reduce
