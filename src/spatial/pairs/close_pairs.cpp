#include "spatial/pairs/close_pairs.hpp"

#include <algorithm>
#include <cmath>

#include "parallel/tasks.hpp"

namespace cp::inline spatial {
namespace {

// The band of the first round, when nothing may be ruled out yet, and of the widest.
constexpr int kFirstBand = 32;
constexpr int kWidestBand = 8192;

// What screening a pair costs, in the units of `Pace`.
double pair_cost(int columns) {
  return (columns + 45.0) / 45;
}

/// One round: each query against a band of the points. If the screens are one, the band starts from
/// the query's own group, and so is a diagonal of the triangle of pairs.
struct Round {
  Shared<Screen> queries;
  Shared<Screen> others;
  std::vector<double> reaches;
  int begin = 0;
  int end = 0;
  /// A task takes up to this many queries and as many points, which stay in the cache.
  int side = 0;
  bool is_own = false;
  using Result = ClosePairs;

  auto fields() { return std::tie(queries, others, reaches, begin, end, side, is_own); }

  int tasks_across() const { return (end - begin + side - 1) / side; }

  Run run(int task, ClosePairs& pairs) const {
    const Screen& points = is_own ? *queries : *others;
    const int top = task / tasks_across() * side;
    const int left = begin + task % tasks_across() * side;
    const int right = std::min(left + side, end);
    const int even_rows = (points.rows() + 1) & ~1;
    for (int i = top; i < std::min(top + side, queries->rows()); i += Screen::kGroup) {
      const int shift = is_own ? i : 0;
      queries->list_close(i, points, shift + left, std::min(shift + right, even_rows),
                          reaches.data(), pairs);
    }
    co_return;
  }
};

}  // namespace

// The bands double, so that each round finds about as many pairs within the shrinking reaches.
Run find_close_pairs(const Screen& queries, const Screen& points,
                     const std::vector<double>& reaches,
                     std::function<void(const ClosePairs&)> take) {
  const int columns = count(points.origin());
  const int rows = points.rows();
  Round round{.queries = Shared(queries), .is_own = &queries == &points};
  round.others = round.is_own ? round.queries : Shared(points);
  round.side = Screen::kGroup * std::clamp(static_cast<int>(2500 / std::sqrt(columns)), 1, 128);
  while (round.end < rows) {
    round.begin = round.end;
    round.end += std::clamp(round.begin, kFirstBand, kWidestBand);
    round.reaches = reaches;
    round.reaches.resize(queries.rows() + Screen::kGroup);
    const int height = queries.rows() - (round.is_own ? round.begin : 0);
    const int band = std::min(round.end, rows) - round.begin;
    const double beyond = rows - round.begin - band;
    const Tasks tasks{
        .count = (height + round.side - 1) / round.side * round.tasks_across(),
        .work = pair_cost(columns) * height * band,
        .later_work = pair_cost(columns) * beyond * (round.is_own ? beyond / 2 : height)};
    Run run = run_tasks(round, tasks, [&](int /*task*/, ClosePairs& pairs) { take(pairs); });
    while (run.advance()) {
      const double left = 1 - (round.begin + band * run.progress()) / rows;
      co_yield Checkpoint{1 - (round.is_own ? left * left : left)};
    }
  }
}

// A tree's distances take a quarter of the time that `Pace` counts for them, and a row has half of
// its pairs to itself.
TreeTrial::TreeTrial(const Matrix& points, int k)
    : allowance_(2 * pair_cost(points.cols) * points.rows + 1000.0 * k) {
  // A few hard searches at the start must not decide it.
  debt.due(-allowance_ * (16 + points.rows / 64.0));
}

}  // namespace cp::inline spatial
