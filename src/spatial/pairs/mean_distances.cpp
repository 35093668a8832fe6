#include "spatial/pairs/mean_distances.hpp"

#include <numeric>
#include <span>

#include "core/parameter.hpp"
#include "core/rows_between.hpp"
#include "core/share_of_progress.hpp"
#include "linalg/dense.hpp"
#include "linalg/products.hpp"
#include "linalg/vectors.hpp"
#include "parallel/tasks.hpp"
#include "spatial/pairs/close_pairs.hpp"
#include "spatial/pairs/triangle.hpp"

namespace cp::inline spatial {
namespace {

using Range = Triangle::Range;

constexpr int kLeastColumns = 24;
// 256 MB of them.
constexpr double kMostSums = 32e6;
constexpr int kSide = 288;
// A squared distance below this share of the squared lengths that it came from has lost digits.
constexpr double kCancelling = 1e-3;

// In the units of `Tasks::work`.
double pair_cost(const Matrix& points) {
  return points.cols / 12.0 + 1;
}
double pair_cost(const Screen& screen) {
  return count(screen.origin()) / 40.0 + 1;
}

// Some points less an origin, and their squared lengths.
Matrix centred(const Matrix& points, std::span<const int> rows, const double* origin,
               std::vector<double>& squares) {
  Matrix offsets(count(rows), points.cols);
  squares.resize(rows.size());
  for (int i = 0; i < offsets.rows; ++i) {
    subtract(points.row(rows[i]), origin, offsets.row(i), points.cols);
    squares[i] = dot(offsets.row(i), offsets.row(i), points.cols);
  }
  return offsets;
}

std::vector<int> rows_in(Range range) {
  std::vector<int> rows(range.size());
  std::iota(rows.begin(), rows.end(), range.begin);
  return rows;
}

// Turns a row of products into distances.
void finish_row(const Matrix& points, int row, double square, Range others, const double* squares,
                double* products) {
  for (int j = 0; j < others.size(); ++j) {
    const double lengths = square + squares[j];
    double squared = lengths - 2 * products[j];
    if (squared <= kCancelling * lengths)
      squared = squared_distance(points.row(row), points.row(others.begin + j), points.cols);
    products[j] = std::sqrt(squared);
  }
}

// The distance from each of `rows` to each of `others`.
Run measure(const Matrix& points, const std::vector<int>& rows, Range others, Matrix& distances) {
  const double* origin = points.row(others.begin);
  std::vector<double> left_squares;
  std::vector<double> right_squares;
  const Matrix left = centred(points, rows, origin, left_squares);
  const Matrix right = centred(points, rows_in(others), origin, right_squares);
  co_await project_rows(left, {}, right, distances);
  Pace pace;
  for (int i = 0; i < left.rows; ++i) {
    finish_row(points, rows[i], left_squares[i], others, right_squares.data(), distances.row(i));
    if (pace.due(pair_cost(points) * others.size())) co_yield Checkpoint{};
  }
}

// The same with floors.
Run measure(const Screen& screen, const std::vector<int>& rows, Range others, Matrix& floors) {
  floors = screen.floors_from(screen, rows, others.begin, others.end);
  co_return;
}

double total_of(const double* values, int size) {
  simd::Pair totals{};
  for (int i = 0; i + 2 <= size; i += 2) totals += simd::load(values + i);
  return simd::sum(totals) + (size % 2 == 1 ? values[size - 1] : 0);
}

int group_of(const std::vector<int>& starts, int row) {
  return static_cast<int>(std::ranges::upper_bound(starts, row) - starts.begin()) - 1;
}

/// A tile's distances, summed over each group that its one side holds, for each row of its other.
struct TileSums {
  /// Both have a row for each group from the first of the other side on.
  Matrix for_later;
  Matrix for_earlier;

  auto fields() { return std::tie(for_later, for_earlier); }
};

template <class Source>
struct AllPairs {
  Shared<Source> source;
  std::vector<int> starts;
  Triangle triangle;
  using Result = TileSums;

  auto fields() { return std::tie(source, starts, triangle); }

  Run run(int task, TileSums& sums) const {
    const Triangle::Tile tile = triangle.tile(task);
    const std::vector<int> rows = rows_in(tile.later);
    Matrix distances;
    co_await measure(*source, rows, tile.earlier, distances);
    sums = add_up(distances, tile.later, tile.earlier);
  }

  TileSums add_up(const Matrix& distances, Range later, Range earlier) const {
    const int first = group_of(starts, earlier.begin);
    const int first_later = group_of(starts, later.begin);
    TileSums sums{Matrix(group_of(starts, earlier.end - 1) + 1 - first, later.size()),
                  Matrix(group_of(starts, later.end - 1) + 1 - first_later, earlier.size())};
    for (int i = 0; i < later.size(); ++i) {
      const double* row = distances.row(i);
      for (int g = 0; g < sums.for_later.rows; ++g) {
        const int begin = std::max(starts[first + g], earlier.begin);
        const int end = std::min(starts[first + g + 1], earlier.end);
        sums.for_later(g, i) = total_of(row + (begin - earlier.begin), end - begin);
      }
      add_scaled(sums.for_earlier.row(group_of(starts, later.begin + i) - first_later), 1, row,
                 earlier.size());
    }
    return sums;
  }
};

// For each group and each row, the sum of what `measure` gives.
template <class Source>
Run sum_all_pairs(const Source& source, const std::vector<int>& starts, Matrix& totals) {
  const int rows = starts.back();
  co_await make_zeros(count(starts) - 1, rows, totals);
  AllPairs<Source> job{Shared(source), starts, {rows, kSide}};
  const auto add = [&](const Matrix& sums, Range to, Range from) {
    for (int g = 0, first = group_of(starts, from.begin); g < sums.rows; ++g) {
      add_scaled(totals.row(first + g) + to.begin, 1, sums.row(g), sums.cols);
    }
  };
  const Tasks tasks{.count = job.triangle.tiles(), .work = pair_cost(source) * rows * rows / 2};
  co_await run_tasks(job, tasks, [&](int task, TileSums& sums) {
    const auto [later, earlier] = job.triangle.tile(task);
    add(sums.for_later, later, earlier);
    if (later.begin != earlier.begin) add(sums.for_earlier, earlier, later);
  });
}

/// Each task sums the distances from some rows to one group.
struct ChosenPairs {
  Shared<Matrix> points;
  std::vector<int> starts;
  std::vector<int> groups;
  std::vector<std::vector<int>> rows;
  using Result = std::vector<double>;

  auto fields() { return std::tie(points, starts, groups, rows); }

  void add(int group, int row) {
    if (groups.empty() || groups.back() != group || count(rows.back()) == kSide) {
      groups.push_back(group);
      rows.emplace_back();
    }
    rows.back().push_back(row);
  }

  Run run(int task, std::vector<double>& sums) const {
    sums.resize(rows[task].size());
    const int end = starts[groups[task] + 1];
    Matrix distances;
    for (int begin = starts[groups[task]]; begin < end; begin += kSide) {
      co_await measure(*points, rows[task], {begin, std::min(begin + kSide, end)}, distances);
      for (int i = 0; i < count(sums); ++i) sums[i] += total_of(distances.row(i), distances.cols);
    }
  }
};

// Lists each row for its own group and for those that may be its nearest, given the sums of the
// floors, and returns how many pairs that makes.
double choose_groups(const Screen& screen, const Matrix& floors, ChosenPairs& job) {
  std::vector<double> ceilings(floors.cols, kInfinity);
  for (int g = 0; g < floors.rows; ++g) {
    const Range group{job.starts[g], job.starts[g + 1]};
    double errors = 0;
    for (int i = group.begin; i < group.end; ++i) errors += screen.error(i);
    for (int i = 0; i < floors.cols && group.size() > 0; ++i) {
      if (i >= group.begin && i < group.end) continue;
      const double ceiling = (floors(g, i) + 2 * errors) / group.size() + 2 * screen.error(i);
      ceilings[i] = std::min(ceilings[i], ceiling);
    }
  }
  double pairs = 0;
  for (int g = 0; g < floors.rows; ++g) {
    const Range group{job.starts[g], job.starts[g + 1]};
    for (int i = 0; i < floors.cols && group.size() > 0; ++i) {
      const bool is_own = i >= group.begin && i < group.end;
      if (!is_own && floors(g, i) > ceilings[i] * group.size()) continue;
      job.add(g, i);
      pairs += group.size();
    }
  }
  return pairs;
}

// Takes note of the sum of the distances from a row to a group.
void record(const std::vector<int>& starts, int group, int row, double total,
            MeanDistances& means) {
  const int size = starts[group + 1] - starts[group];
  if (row >= starts[group] && row < starts[group + 1]) {
    means.own[row] = total / std::max(size - 1, 1);
  } else if (size > 0) {
    means.nearest[row] = std::min(means.nearest[row], total / size);
  }
}

Run euclidean_means(const Matrix& points, const std::vector<int>& starts, MeanDistances& means) {
  const double all_pairs = 0.5 * points.rows * points.rows;
  double within_groups = 0;
  for (int g = 1; g < count(starts); ++g) within_groups += std::pow(starts[g] - starts[g - 1], 2);
  Matrix totals;
  double done = 0;
  // The nearest groups have about as many pairs again, and screening costs a third of measuring.
  if (points.rows > kSide && 4 * within_groups < all_pairs) {
    done = 0.7;
    const Screen screen(points);
    co_await as_share(0, done, sum_all_pairs(screen, starts, totals));
    ChosenPairs job{Shared(points), starts};
    if (const double pairs = choose_groups(screen, totals, job); pairs < all_pairs) {
      const auto take = [&](int task, std::vector<double>& sums) {
        for (int i = 0; i < count(sums); ++i)
          record(starts, job.groups[task], job.rows[task][i], sums[i], means);
      };
      const Tasks tasks{.count = count(job.groups), .work = pair_cost(points) * pairs};
      co_await as_share(done, 1, run_tasks(job, tasks, take));
      co_return;
    }
  }
  co_await as_share(done, 1, sum_all_pairs(points, starts, totals));
  for (int g = 0; g < totals.rows; ++g) {
    for (int i = 0; i < totals.cols; ++i) record(starts, g, i, totals(g, i), means);
  }
}

// Everything is relative to a group's first row, so that an offset costs no precision.
Run squared_means(const Matrix& points, const std::vector<int>& starts, const Metric& metric,
                  MeanDistances& means) {
  const int columns = points.cols;
  Point offset(columns);
  Pace pace;
  for (int g = 0; g + 1 < count(starts); ++g) {
    if (starts[g] == starts[g + 1]) continue;
    const Point anchor = points.point(starts[g]);
    const Matrix members = shifted(rows_between(points, starts[g], starts[g + 1]), anchor);
    const Point centre = column_means(members);
    double scatter = 0;
    for (int i = 0; i < members.rows; ++i)
      scatter += squared_distance(members.row(i), centre.data(), columns);
    for (int i = 0; i < points.rows; ++i) {
      subtract(points.row(i), anchor.data(), offset.data(), columns);
      const double mean =
          squared_distance(offset.data(), centre.data(), columns) + scatter / members.rows;
      record(starts, g, i, members.rows * metric.from_reduced(mean), means);
      if (pace.due(columns)) co_yield Checkpoint{1.0 * g / count(starts)};
    }
  }
}

}  // namespace

bool suits_mean_distances(const Metric& metric, const Matrix& points, int groups) {
  return metric.is_squared() && points.cols >= kLeastColumns &&
         1.0 * points.rows * groups <= kMostSums;
}

Run mean_distances(const Matrix& points, const std::vector<int>& starts, const Metric& metric,
                   MeanDistances& means) {
  means = {std::vector<double>(points.rows), std::vector<double>(points.rows, kInfinity)};
  if (metric.kind() == Metric::Kind::euclidean) return euclidean_means(points, starts, means);
  return squared_means(points, starts, metric, means);
}

}  // namespace cp::inline spatial
