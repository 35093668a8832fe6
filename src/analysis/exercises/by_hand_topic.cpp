#include "analysis/exercises/by_hand_topic.hpp"

#include <cmath>

#include "cluster/label_counts.hpp"
#include "spatial/search/rows_within.hpp"

namespace cp::inline analysis {
namespace {

constexpr int kHighest = 9;

/// A place whose coordinates are at most `reach` from the hub's, and that `X` does not have yet.
void add_place(RandomState& random, const Point& hub, int reach, Matrix& X) {
  for (bool taken = true; taken;) {
    double place[2];
    for (int j = 0; j < 2; ++j) {
      const int middle = static_cast<int>(hub[j]);
      place[j] =
          draw_whole(random, std::max(middle - reach, 0), std::min(middle + reach, kHighest));
    }
    taken = false;
    for (int row = 0; row < X.rows; ++row) taken |= X(row, 0) == place[0] && X(row, 1) == place[1];
    if (!taken) X.append_row(place);
  }
}

double to_thousandths(double x, double unit) {
  // Only whole powers of ten are exact, and the others would print with a tail of digits.
  const double up = std::max(std::round(1000 / unit), 1.0);
  return std::round(x * up) / up;
}

}  // namespace

Precision::Precision(const Matrix& X) {
  const double span = bounds_of(X).longest_side();
  // Up to this span, a sentence's four digits give a distance to two decimals.
  constexpr double kWide = 70;
  const auto power_below = [](double x) { return std::pow(10, std::floor(std::log10(x))); };
  if (span > 0 && span < 2) unit_ = power_below(span / 2);
  if (span >= kWide) unit_ = power_below(10 * span / kWide);
}

bool Precision::tied(double a, double b) const {
  return std::abs(a - b) <= 0.002 * unit_;
}

Point Precision::shown(Point place) const {
  for (double& x : place) x = to_thousandths(x, unit_);
  return place;
}

double Precision::shown_squares(double sum) const {
  return to_thousandths(sum, unit_ * unit_);
}

Value::List Precision::shown(const Matrix& places) const {
  Value::List list;
  for (int row = 0; row < places.rows; ++row) list.emplace_back(shown(places.point(row)));
  return list;
}

int draw_whole(RandomState& random, int low, int high) {
  return low + static_cast<int>(random.randint(high - low + 1));
}

Matrix draw_scattered(RandomState& random, int rows) {
  Matrix X(0, 2);
  while (X.rows < rows) add_place(random, {0, 0}, kHighest, X);
  return X;
}

Matrix draw_grouped(RandomState& random, int rows, int hubs, int strays) {
  constexpr double kLeastApart = 5;
  constexpr int kReach = 2;
  Matrix middles;
  for (bool crowded = true; crowded;) {
    middles = draw_scattered(random, hubs);
    crowded = false;
    for (int a = 0; a < hubs; ++a) {
      for (int b = 0; b < a; ++b)
        crowded |= distance_of(middles.point(a), middles.point(b)) < kLeastApart;
    }
  }
  Matrix X = middles;
  while (X.rows < rows - strays) add_place(random, middles.point(X.rows % hubs), kReach, X);
  while (X.rows < rows) add_place(random, {0, 0}, kHighest, X);
  return take_rows(X, random.permutation(rows));
}

double distance_of(const Point& a, const Point& b) {
  return std::sqrt(squared_distance(a.data(), b.data(), count(a)));
}

Measure measure(const Point& from, const Point& to, int label) {
  return {from, to, distance_of(from, to), label};
}

std::vector<Measure> measures_to(const Matrix& X, const std::vector<int>& rows, const Point& from) {
  std::vector<Measure> lines;
  for (const int row : rows) {
    if (X.point(row) != from) lines.push_back(measure(from, X.point(row)));
  }
  return lines;
}

Value::List distances_to(const Matrix& X, const std::vector<int>& rows, const Point& from) {
  Value::List distances;
  for (const int row : rows) distances.emplace_back(distance_of(from, X.point(row)));
  return distances;
}

Matrix one_row(const Point& values) {
  return {1, count(values), values};
}

std::vector<std::vector<int>> members_of(const std::vector<int>& labels) {
  std::vector<std::vector<int>> members(count_clusters(labels));
  for (int row = 0; row < count(labels); ++row) {
    if (labels[row] >= 0) members[labels[row]].push_back(row);
  }
  return members;
}

Value::List named_groups(const std::vector<int>& labels) {
  const auto members = members_of(labels);
  return {members.begin(), members.end()};
}

Question number_question(Question question, double right, double tolerance) {
  question.kind = Question::Kind::number;
  question.right = Matrix(1, 1, right);
  question.tolerance = tolerance;
  return question;
}

Question mean_question(Question question, const Matrix& X, const std::vector<int>& rows,
                       const Point& mean) {
  const Precision precision(X);
  question.kind = Question::Kind::place;
  question.right = one_row(mean);
  question.tolerance = precision.of_place();
  question.working = {
      "by-hand.mean",
      {{"points", rows},
       {"count", count(rows)},
       {"sum", precision.shown(Point{mean[0] * count(rows), mean[1] * count(rows)})},
       {"mean", precision.shown(mean)}}};
  return question;
}

Question stop_question(Question question, bool stops) {
  question.options = {{.name = {"by-hand.goes_on"}, .right = !stops},
                      {.name = {"by-hand.stops"}, .right = stops}};
  return question;
}

std::vector<int> clearly_within(const Matrix& X, const Point& place, double radius,
                                const char* name) {
  const Precision precision(X);
  std::vector<int> rows = rows_within(X, Metric(), place, radius);
  for (int row = 0; row < X.rows; ++row) {
    const double distance = distance_of(place, X.point(row));
    const bool on_edge = distance == radius && std::ranges::count(rows, row) > 0;
    if (distance == 0 || on_edge || !precision.tied(distance, radius)) continue;
    refuse_exercise({"by-hand.error.edge",
                     {{"point", precision.shown(X.point(row))},
                      {"place", precision.shown(place)},
                      {"name", name},
                      {"radius", radius}}});
  }
  return rows;
}

bool clear_of_edge(const Matrix& X, const Point& place, double radius) {
  for (int row = 0; row < X.rows; ++row) {
    const double distance = std::sqrt(squared_distance(place.data(), X.row(row), X.cols));
    if (std::abs(distance - radius) < kClearGap) return false;
  }
  return true;
}

bool clearly_moved(const Point& from, const Point& to) {
  constexpr double kLeastMove = 0.41;
  return std::max(std::abs(to[0] - from[0]), std::abs(to[1] - from[1])) >= kLeastMove;
}

void refuse_exercise(Message why) {
  throw Error(Error::kInvalidParameter, std::move(why));
}

}  // namespace cp::inline analysis
