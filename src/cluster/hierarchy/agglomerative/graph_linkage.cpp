#include "cluster/hierarchy/agglomerative/graph_linkage.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

#include "core/pace.hpp"
#include "spatial/paced_sort.hpp"
#include "spatial/search/neighbours.hpp"
#include "spatial/spanning/disjoint_sets.hpp"

namespace cp::inline cluster {
namespace {

/// Each link once, from its lower row, in the order of the rows.
Run measure_links(const Matrix& points, const SparseMatrix& graph, const Metric& metric,
                  std::vector<Edge>& links) {
  Pace pace;
  for (int i = 0; i < graph.size(); ++i) {
    const int first = count(links);
    for (int e = graph.starts[i]; e < graph.starts[i + 1]; ++e) {
      const int j = graph.columns[e];
      if (j <= i) continue;
      const double reduced = metric.reduced(points.row(i), points.row(j), points.cols);
      links.push_back({i, j, metric.from_reduced(reduced)});
    }
    std::ranges::sort(links.begin() + first, links.end(), {}, &Edge::to);
    pace.add(count(links) - first + 1, points.cols);
    if (pace.due()) co_yield Checkpoint{};
  }
}

/// Kruskal's algorithm.
Run keep_spanning_links(int rows, std::vector<Edge>& links) {
  co_await paced_sort_by(links, [](const Edge& link) { return link.weight; });
  DisjointSets sets(rows);
  int kept = 0;
  for (int i = 0; i < count(links); ++i) {
    if (sets.unite(links[i].from, links[i].to)) links[kept++] = links[i];
    if (i % kTurnsBetweenCheckpoints == 0) co_yield Checkpoint{};
  }
  links.resize(kept);
}

/// Clusters are nodes, numbered as in `Merge`. Links to merged ones are dropped when they are met.
class LinkedClusters {
 public:
  LinkedClusters(Matrix points, Linkage linkage, int links)
      : centroids_(std::move(points)), linkage_(linkage), most_queued_(2 * links + 1024) {
    nodes_.reserve(2 * centroids_.rows);
    for (int row = 0; row < centroids_.rows; ++row) nodes_.push_back({.row = row});
  }

  /// Each node's links must come in ascending order of their other ends.
  void link(int earlier, int later, double distance) {
    for (const auto& [from, to] : {std::pair{earlier, later}, std::pair{later, earlier}}) {
      std::vector<Neighbour>& links = nodes_[from].links;
      if (links.size() == links.capacity()) drop_merged(links);
      links.push_back({distance, to});
    }
    queue_.push_back({distance, later, earlier});
    std::push_heap(queue_.begin(), queue_.end());
    pace_.add(8, centroids_.cols);
  }

  Edge merge_closest() {
    const auto [distance, later, earlier] = take_closest();
    Node a = std::exchange(nodes_[earlier], {.size = 0});
    Node b = std::exchange(nodes_[later], {.size = 0});
    drop_merged(a.links);
    drop_merged(b.links);
    const int merged = count(nodes_);
    nodes_.push_back({.row = a.row, .size = a.size + b.size});
    for (int j = 0; uses_centroids(linkage_) && j < centroids_.cols; ++j) {
      centroids_(a.row, j) +=
          (centroids_(b.row, j) - centroids_(a.row, j)) * b.size / (a.size + b.size);
    }
    for (const auto [combined, other] : combine_links(a, b))
      link(other, merged, uses_centroids(linkage_) ? between_centroids(other, merged) : combined);
    return {a.row, b.row, distance};
  }

  bool due() { return pace_.due(); }

 private:
  struct Node {
    /// One of its rows, which also holds its centroid.
    int row = 0;
    /// 0 once it is merged.
    int size = 1;
    std::vector<Neighbour> links;
  };

  struct Candidate {
    double distance = 0;
    int later = 0;
    int earlier = 0;

    /// Whether it waits longer in the queue.
    bool operator<(const Candidate& other) const {
      return std::tie(other.distance, other.later, other.earlier) <
             std::tie(distance, later, earlier);
    }
  };

  bool is_merged(int node) const { return nodes_[node].size == 0; }

  void drop_merged(std::vector<Neighbour>& links) const {
    std::erase_if(links, [this](const Neighbour& link) { return is_merged(link.row); });
  }

  Candidate take_closest() {
    const auto is_stale = [this](const Candidate& pair) {
      return is_merged(pair.later) || is_merged(pair.earlier);
    };
    if (count(queue_) > most_queued_) {
      std::erase_if(queue_, is_stale);
      std::make_heap(queue_.begin(), queue_.end());
    }
    while (true) {
      std::pop_heap(queue_.begin(), queue_.end());
      const Candidate closest = queue_.back();
      queue_.pop_back();
      if (!is_stale(closest)) return closest;
    }
  }

  std::vector<Neighbour> combine_links(const Node& a, const Node& b) const {
    std::vector<Neighbour> links;
    auto next = b.links.begin();
    for (Neighbour link : a.links) {
      while (next != b.links.end() && next->row < link.row) links.push_back(*next++);
      if (next != b.links.end() && next->row == link.row) {
        const double other = (next++)->distance;
        link.distance = linkage_ == Linkage::complete
                            ? std::max(link.distance, other)
                            : (a.size * link.distance + b.size * other) / (a.size + b.size);
      }
      links.push_back(link);
    }
    links.insert(links.end(), next, b.links.end());
    return links;
  }

  double between_centroids(int first, int second) const {
    const Node& a = nodes_[first];
    const Node& b = nodes_[second];
    const double weight = linkage_ == Linkage::ward ? 2.0 * a.size * b.size / (a.size + b.size) : 1;
    return std::sqrt(
        weight * squared_distance(centroids_.row(a.row), centroids_.row(b.row), centroids_.cols));
  }

  Matrix centroids_;
  Linkage linkage_;
  int most_queued_;
  std::vector<Node> nodes_;
  std::vector<Candidate> queue_;
  Pace pace_;
};

}  // namespace

Run link_along_graph(const Matrix& X, const SparseMatrix& graph, Linkage linkage, Metric metric,
                     std::vector<Edge>& edges) {
  edges.clear();
  co_await measure_links(metric.embed(X), graph, metric, edges);
  if (linkage == Linkage::single) {
    co_await keep_spanning_links(X.rows, edges);
    co_return;
  }
  // Centroids near the origin lose no precision to a large offset.
  LinkedClusters clusters(shifted(X, X.point(0)), linkage, count(edges));
  for (const auto [from, to, length] : edges) {
    clusters.link(from, to, length);
    if (clusters.due()) co_yield Checkpoint{0};
  }
  edges.clear();
  while (count(edges) < X.rows - 1) {
    edges.push_back(clusters.merge_closest());
    if (clusters.due()) co_yield Checkpoint{1.0 * count(edges) / X.rows};
  }
}

}  // namespace cp::inline cluster
