#include "spatial/search/neighbours.hpp"

#include <algorithm>
#include <climits>

#include "core/share_of_progress.hpp"
#include "spatial/pairs/close_pairs.hpp"
#include "spatial/pairs/screened_nearest.hpp"
#include "spatial/search/nearest_search.hpp"

namespace cp::inline spatial {
namespace {

// Has `search` answer each of the embedded `places` through `answer`, until it is clear that
// screening all pairs is quicker. That gives the rest to `record`.
Run search_each(const NeighbourIndex& index, const Matrix& places, int k,
                std::function<void(NearestSearch&, int)> answer, NearestRecorder record) {
  const Matrix& points = index.tree().points();
  const bool on_trial = kScreenedNearest != nullptr && can_screen(index.metric(), points.cols);
  NearestSearch search(index, k);
  TreeTrial trial(points, k);
  for (int i = 0; i < places.rows; ++i) {
    if (on_trial && trial.is_lost()) {
      co_await as_share(1.0 * i / places.rows, 1,
                        kScreenedNearest(index.tree(), places, i, k, std::move(record)));
      break;
    }
    answer(search, i);
    trial.debt.add(search.measured(), points.cols);
    if (search.due()) co_yield Checkpoint{1.0 * i / places.rows};
  }
}

void fill_row(NeighbourTable& table, int query, std::span<const Neighbour> nearest,
              const Metric& metric, int skipped_row) {
  const int k = table.distances.cols;
  int rank = 0;
  for (const auto [reduced, row] : nearest) {
    if (row == skipped_row || rank == k) continue;
    table.distances(query, rank) = metric.from_reduced(reduced);
    table.rows[query * k + rank++] = row;
  }
}

// `places` are embedded. If they are the tree's own points, each leaves itself out.
Run fill_table(const NeighbourIndex& index, const Matrix& places, int k, NeighbourTable& table) {
  const Matrix& points = index.tree().points();
  const bool own = &places == &points;
  co_await resize_table(places.rows, k, table);
  const auto record = [&](int i, std::span<const Neighbour> nearest) {
    const int row = own ? index.tree().order()[i] : i;
    fill_row(table, row, nearest, index.metric(), own ? row : -1);
  };
  const auto answer = [&](NearestSearch& search, int i) {
    record(i, search.nearest(places.row(i), own ? i : -1));
  };
  co_await search_each(index, places, own ? k + 1 : k, answer, record);
}

/// Those of the precomputed `distances` that are within `radius`, in the order of their rows.
std::vector<Neighbour> listed_within(const double* distances, int rows, double radius) {
  std::vector<Neighbour> found;
  for (int row = 0; row < rows; ++row) {
    if (distances[row] <= radius) found.push_back({std::max(distances[row], 0.0), row});
  }
  return found;
}

Run fill_table_by_scans(const NeighbourIndex& index, const Matrix& distances, int k,
                        NeighbourTable& table) {
  co_await resize_table(distances.rows, k, table);
  NearestSearch search(index, k);
  for (int i = 0; i < distances.rows; ++i) {
    fill_row(table, i, search.nearest_listed(distances.row(i)), index.metric(), -1);
    if (search.due()) co_yield Checkpoint{1.0 * i / distances.rows};
  }
}

}  // namespace

Run resize_table(int queries, int k, NeighbourTable& table) {
  constexpr int kPart = 1 << 20;
  const int entries = queries * k;
  table = {Matrix(0, k)};
  table.distances.data.reserve(entries);
  table.rows.reserve(entries);
  while (count(table.rows) < entries) {
    if (!table.rows.empty()) co_yield Checkpoint{};
    table.rows.resize(std::min(entries, count(table.rows) + kPart));
    table.distances.data.resize(table.rows.size());
  }
  table.distances.rows = queries;
}

NeighbourIndex::NeighbourIndex(const Matrix& X, const Metric& metric) {
  build(X, metric).finish();
}

Run NeighbourIndex::build(const Matrix& X, Metric metric, int largest_leaf) {
  metric_ = metric;
  columns_ = X.cols;
  // Boxes prune less in many columns, so fewer of them are worth measuring.
  co_await tree_.build(metric.embed(X),
                       std::clamp(4 * X.cols, KdTree::kUsualLeafSize, largest_leaf));
  lowest_rows_.resize(tree_.nodes().size());
  const int* rows = tree_.order().data();
  for (int node = count(lowest_rows_) - 1; node >= 0; --node) {
    const auto [begin, end, left] = tree_.nodes()[node];
    int lowest = left == 0 ? INT_MAX : std::min(lowest_rows_[left], lowest_rows_[left + 1]);
    for (int i = begin; left == 0 && i < end; ++i) lowest = std::min(lowest, rows[i]);
    lowest_rows_[node] = lowest;
  }
}

Matrix NeighbourIndex::embedded(const double* query) const {
  return metric_.embed(Matrix(1, columns_, Point(query, query + columns_)));
}

std::vector<Neighbour> NeighbourIndex::nearest(const double* query, int k) const {
  if (metric_.is_precomputed()) return NearestSearch(*this, k).nearest_listed(query);
  std::vector<Neighbour> found = NearestSearch(*this, k).nearest(embedded(query).row(0));
  for (Neighbour& neighbour : found) neighbour.distance = metric_.from_reduced(neighbour.distance);
  return found;
}

std::vector<Neighbour> NeighbourIndex::within(const double* query, double radius) const {
  std::vector<Neighbour> found;
  if (metric_.is_precomputed()) {
    found = listed_within(query, tree_.points().rows, radius);
  } else {
    const Matrix place = embedded(query);
    visit_within(place.row(0), Radius(metric_, radius, place.cols), [&](int begin, int end) {
      for (int i = begin; i < end; ++i) {
        const double reduced = metric_.reduced(place.row(0), tree_.points().row(i), place.cols);
        found.push_back({metric_.from_reduced(reduced), tree_.order()[i]});
      }
      return true;
    });
  }
  std::sort(found.begin(), found.end());
  return found;
}

int NeighbourIndex::count_within(const double* query, double radius) const {
  if (metric_.is_precomputed()) return count(listed_within(query, tree_.points().rows, radius));
  const Matrix place = embedded(query);
  int found = 0;
  visit_within(place.row(0), Radius(metric_, radius, place.cols), [&](int begin, int end) {
    found += end - begin;
    return true;
  });
  return found;
}

Run NeighbourIndex::nearest_to_each(const Matrix& queries, int k, NeighbourTable& table) const {
  if (metric_.is_precomputed()) {
    co_await fill_table_by_scans(*this, queries, k, table);
    co_return;
  }
  const Matrix places = metric_.embed(queries);
  co_await fill_table(*this, places, k, table);
}

// In the tree's order, so that one search leaves the cache warm for the next.
Run NeighbourIndex::all_nearest(int k, NeighbourTable& table) const {
  return fill_table(*this, tree_.points(), k, table);
}

Run NeighbourIndex::kth_distances(int k, std::vector<double>& distances) const {
  co_await kth_reduced_distances(k, distances);
  for (double& distance : distances) distance = metric_.from_reduced(distance);
}

Run NeighbourIndex::kth_reduced_distances(int k, std::vector<double>& distances) const {
  const Matrix& points = tree_.points();
  distances.resize(points.rows);
  const auto record = [&](int i, std::span<const Neighbour> nearest) {
    distances[tree_.order()[i]] = nearest.back().distance;
  };
  const auto answer = [&](NearestSearch& search, int i) {
    distances[tree_.order()[i]] = search.kth_reduced_distance(i);
  };
  co_await search_each(*this, points, k, answer, record);
}

}  // namespace cp::inline spatial
