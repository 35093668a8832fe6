#include <utility>

#include "core/pace.hpp"
#include "spatial/point_columns.hpp"
#include "spatial/spanning/spanning_link.hpp"

namespace cp::inline spatial::spanning {
namespace {

/// The points that the tree has not reached, each with its lightest link to the tree.
class Outside {
 public:
  Outside(const NeighbourIndex& index, const std::vector<double>& cores)
      : points_(index.tree().points()),
        columns_(points_, index.metric()),
        reaches_(points_.rows, kInfinity),
        lengths_(points_.rows) {
    for (int i = 0; i < points_.rows; ++i)
      waiting_.push_back({{}, cores[i], index.tree().order()[i], i});
  }

  int size() const { return count(waiting_); }
  const Link& link(int place) const { return waiting_[place].link; }

  /// Moves the point at a place into the tree, and returns the place of the next.
  int admit(int place) {
    const Waiting joined = std::exchange(waiting_[place], Waiting(waiting_.back()));
    waiting_.pop_back();
    reaches_[place] = reaches_[size()];
    columns_.swap_points(place, size());
    columns_.distances_from(points_.row(joined.point), 0, size(), lengths_.data());

    const double* lengths = lengths_.data();
    const double* reaches = reaches_.data();
    double least_reach = kInfinity;
    int next = 0;
    for (int i = 0, end = size(); i < end; ++i) {
      if (lengths[i] <= reaches[i]) offer(joined, i);
      if (reaches[i] > least_reach) continue;
      least_reach = reaches[i];
      if (link(i) < link(next)) next = i;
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

  void offer(const Waiting& joined, int place) {
    Waiting& other = waiting_[place];
    other.link = std::min(other.link, joined.link_to(other, lengths_[place]));
    reaches_[place] = other.link.weight;
  }

  const Matrix& points_;
  /// The waiting points, place by place.
  PointColumns columns_;
  std::vector<Waiting> waiting_;
  /// The weight of each link, and the distances from the latest point.
  std::vector<double> reaches_;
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
