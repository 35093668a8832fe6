#include <utility>

#include "core/pace.hpp"
#include "spatial/pairs/close_pairs.hpp"
#include "spatial/point_columns.hpp"
#include "spatial/spanning/spanning_link.hpp"

namespace cp::inline spatial::spanning {
namespace {

/// The points that the tree has not reached, each with its lightest link to the tree.
class Outside {
 public:
  Outside(const NeighbourIndex& index, const std::vector<double>& cores)
      : points_(index.tree().points()),
        metric_(index.metric()),
        is_screened_(can_screen(metric_, points_.cols)),
        lengths_(points_.rows + Screen::kGroup) {
    if (is_screened_) {
      screen_ = Screen(points_);
    } else {
      columns_ = PointColumns(points_, metric_);
    }
    for (int i = 0; i < points_.rows; ++i)
      waiting_.push_back({{}, cores[i], index.tree().order()[i], i});
  }

  int size() const { return count(waiting_); }
  const Link& link(int place) const { return waiting_[place].link; }

  /// Moves the point at a place into the tree, and returns the place of the next.
  int admit(int place) {
    const Waiting joined = std::exchange(waiting_[place], Waiting(waiting_.back()));
    waiting_.pop_back();
    const double* x = points_.row(joined.point);
    if (is_screened_) {
      if (place < size()) screen_.set(place, points_.row(waiting_[place].point));
      screen_.set(size(), x);
      screen_.floors_from(screen_, size(), 0, size(), lengths_.data());
      for (int i = 0; i < size(); ++i) lengths_[i] = length_if_lighter(joined, i);
    } else {
      columns_.swap_points(place, size());
      columns_.distances_from(x, 0, size(), lengths_.data());
    }

    Link lightest;
    int next = 0;
    const double* lengths = lengths_.data();
    Waiting* waiting = waiting_.data();
    for (int i = 0, end = size(); i < end; ++i) {
      Link& link = waiting[i].link;
      if (lengths[i] <= link.weight) link = std::min(link, joined.link_to(waiting[i], lengths[i]));
      if (link.weight <= lightest.weight && link < lightest) {
        lightest = link;
        next = i;
      }
    }
    return next;
  }

 private:
  struct Waiting {
    Link link;
    double core = 0;
    int row = 0;
    /// Its row of `points_`.
    int point = 0;

    Link link_to(const Waiting& other, double length) const {
      return {std::max(length, std::max(core, other.core)), length, row, other.row};
    }
  };

  // The length of a link, or infinity if its floor in `lengths_` shows that it is no improvement.
  double length_if_lighter(const Waiting& joined, int place) const {
    const Waiting& other = waiting_[place];
    const double floor = lengths_[place];
    const double least =
        metric_.kind() == Metric::Kind::euclidean ? floor : metric_.from_reduced(floor * floor);
    if (least > other.link.weight || other.link < joined.link_to(other, least)) return kInfinity;
    return metric_.from_reduced(
        squared_distance(points_.row(joined.point), points_.row(other.point), points_.cols));
  }

  const Matrix& points_;
  Metric metric_;
  bool is_screened_;
  /// One of the two holds the waiting points, place by place.
  Screen screen_;
  PointColumns columns_;
  std::vector<Waiting> waiting_;
  std::vector<double> lengths_;
};

}  // namespace

Run prim(const NeighbourIndex& index, const std::vector<double>& cores, std::vector<Link>& links) {
  const Matrix& points = index.tree().points();
  links.clear();
  Outside outside(index, cores);
  Pace pace;
  for (int next = outside.admit(0); outside.size() > 0; next = outside.admit(next)) {
    links.push_back(outside.link(next));
    pace.add(outside.size(), points.cols);
    const double left = 1.0 * outside.size() / points.rows;
    if (pace.due()) co_yield Checkpoint{1 - left * left};
  }
}

}  // namespace cp::inline spatial::spanning
