#include "spatial/pairs/close_pairs.hpp"

#include <algorithm>
#include <cmath>

#include "parallel/tasks.hpp"
#include "spatial/pairs/pivot_cells.hpp"

namespace cp::inline spatial {
namespace {

// The band of the first round, when nothing may be ruled out yet, and of the widest.
constexpr int kFirstBand = 8;
constexpr int kWidestBand = 8192;
constexpr int kGroup = Screen::kGroup;

// What screening a pair costs, in the units of `Pace`.
double pair_cost(int columns) {
  return (columns + 45.0) / 45;
}

/// One round: each query against a band of the points. If the screens are one, `cells` stands for
/// both, and the band starts from the query's own group, so it is a diagonal of the triangle of
/// pairs.
struct Round {
  Shared<Screen> queries;
  Shared<Screen> points;
  Shared<PivotCells> cells;
  /// Place by place, and the longest of each group.
  std::vector<double> reaches;
  std::vector<double> group_reaches;
  int begin = 0;
  int end = 0;
  /// A task takes up to this many queries and as many points, which stay in the cache.
  int side = 0;
  using Result = ClosePairs;

  auto fields() {
    return std::tie(queries, points, cells, reaches, group_reaches, begin, end, side);
  }

  int tasks_across() const { return (end - begin + side - 1) / side; }

  void set_reaches(const std::vector<double>& by_row) {
    reaches.resize(by_row.size() + kGroup);
    group_reaches.assign(reaches.size() / kGroup, 0);
    for (int place = 0; place < count(by_row); ++place) {
      reaches[place] = by_row[cells ? cells->order[place] : place];
      group_reaches[place / kGroup] = std::max(group_reaches[place / kGroup], reaches[place]);
    }
  }

  Run run(int task, ClosePairs& pairs) const {
    const Screen& own = cells ? cells->screen : *queries;
    const int top = task / tasks_across() * side;
    const int left = begin + task % tasks_across() * side;
    const int right = std::min(left + side, end);
    const int even_rows = ((cells ? own : *points).rows() + 1) & ~1;
    for (int i = top; i < std::min(top + side, own.rows()); i += kGroup) {
      if (cells) {
        list_unless_apart(i, i + left, std::min(i + right, even_rows), pairs);
      } else {
        own.list_close(i, *points, left, std::min(right, even_rows), reaches.data(), pairs);
      }
    }
    for (int i = 0; cells && i < count(pairs.floors); ++i) {
      std::tie(pairs.queries[i], pairs.points[i]) =
          std::minmax(cells->order[pairs.queries[i]], cells->order[pairs.points[i]]);
    }
    co_return;
  }

  void list_unless_apart(int first, int from, int to, ClosePairs& pairs) const {
    const Screen& screen = cells->screen;
    const int last = (to + kGroup - 1) / kGroup;
    const auto skip_while = [&](bool apart, int group) {
      return cells->skip_while(apart, first / kGroup, group, last, group_reaches.data());
    };
    for (int near = skip_while(true, from / kGroup); near < last;) {
      const int far = skip_while(false, near);
      screen.list_close(first, screen, near * kGroup, std::min(far * kGroup, to), reaches.data(),
                        pairs);
      near = skip_while(true, far);
    }
  }
};

}  // namespace

// The bands double, so that each round finds about as many pairs within the shrinking reaches.
Run find_close_pairs(const Screen& queries, const Screen& points,
                     const std::vector<double>& reaches,
                     std::function<void(const ClosePairs&)> take) {
  const int columns = count(points.origin());
  const int rows = points.rows();
  const bool is_own = &queries == &points;
  PivotCells cells;
  if (is_own && rows > 0) co_await find_cells(points, cells);
  Round round = is_own ? Round{.cells = Shared(cells)} : Round{Shared(queries), Shared(points)};
  round.side = kGroup * std::clamp(static_cast<int>(2500 / std::sqrt(columns)), 1, 128);
  while (round.end < rows) {
    round.begin = round.end;
    round.end += std::clamp(round.begin, kFirstBand, kWidestBand);
    round.set_reaches(reaches);
    const int height = queries.rows() - (is_own ? round.begin : 0);
    const int band = std::min(round.end, rows) - round.begin;
    const double beyond = rows - round.begin - band;
    const Tasks tasks{.count = (height + round.side - 1) / round.side * round.tasks_across(),
                      .work = pair_cost(columns) * height * band,
                      .later_work = pair_cost(columns) * beyond * (is_own ? beyond / 2 : height)};
    Run run = run_tasks(round, tasks, [&](int /*task*/, ClosePairs& pairs) { take(pairs); });
    while (run.advance()) {
      const double left = 1 - (round.begin + band * run.progress()) / rows;
      co_yield Checkpoint{1 - (is_own ? left * left : left)};
    }
  }
}

// A tree's distances take a quarter of the time that `Pace` counts for them, and a row has half of
// its pairs to itself.
TreeTrial::TreeTrial(const Matrix& points, int k)
    : allowance_(2 * pair_cost(points.cols) * points.rows + 1000.0 * k) {
  // A few hard searches at the start must not decide it.
  debt.due(-allowance_ * (16 + points.rows / 192.0));
}

}  // namespace cp::inline spatial
