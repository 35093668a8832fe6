#include "cluster/density/optics/optics_clusters.hpp"

#include <optional>

#include "core/pace.hpp"
#include "core/parameter.hpp"
#include "core/story.hpp"

namespace cp::inline cluster {
namespace {

enum class Direction : std::uint8_t { down, up };

/// A steep fall that may yet become the left wall of a valley.
struct Fall {
  int first = 0;
  int last = 0;
  /// The highest reachability since it ended.
  double peak_since = 0;
};

/// Reachability by position in the ordering, with an endless wall after the last point.
class Landscape {
 public:
  Landscape(const OpticsResult& optics, const XiOptions& options)
      : options_(options),
        keep_(1 - options.xi),
        size_(count(optics.ordering)),
        height_(size_ + 1, kInfinity),
        came_from_(size_, -1) {
    std::vector<int> position(size_);
    for (int i = 0; i < size_; ++i) {
      const int row = optics.ordering[i];
      position[row] = i;
      height_[i] = optics.reachability[row];
      if (optics.predecessor[row] >= 0) came_from_[i] = position[optics.predecessor[row]];
    }
  }

  double height(int i) const { return height_[i]; }
  bool towers_over(double wall, double floor) const { return wall * keep_ >= floor; }

  bool is_steep(int i, Direction direction) const {
    return direction == Direction::up ? ratio(i) <= keep_ : ratio(i) >= 1 / keep_;
  }

  /// A slope never turns back, and has at most `min_samples` gentle points in a row.
  int end_of_slope(int first, Direction direction) const {
    int last = first;
    for (int i = first + 1; i < size_; ++i) {
      const bool turns_back = direction == Direction::up ? ratio(i) > 1 : ratio(i) < 1;
      if (is_steep(i, direction)) {
        last = i;
      } else if (turns_back || i - last > options_.min_samples) {
        break;
      }
    }
    return last;
  }

  std::optional<Valley> valley_between(const Fall& fall, const Valley& rise, Pace& pace) const {
    const double left_rim = height_[fall.first];
    const double right_rim = height_[rise.last + 1];
    if (right_rim * keep_ < fall.peak_since) return std::nullopt;

    // A wall that towers over the other one counts only up to about that one's height.
    auto [first, last] = Valley{fall.first, rise.last};
    if (towers_over(left_rim, right_rim)) {
      while (first < fall.last && height_[first + 1] > right_rim) ++first;
    } else if (towers_over(right_rim, left_rim)) {
      while (last > rise.first && height_[last - 1] > left_rim) --last;
    }
    // The right wall loses the points that were reached from outside the valley.
    while (options_.predecessor_correction && last >= rise.first &&
           height_[first] <= height_[last] && came_from_[last] < first) {
      --last;
    }
    pace.add(1 + first - fall.first + rise.last - last, 0);
    if (last < rise.first || last - first + 1 < options_.min_cluster_size) return std::nullopt;
    return Valley{first, last};
  }

 private:
  // NaN on a plateau at zero or at infinity, which is then neither steep nor turning.
  double ratio(int i) const { return height_[i] / height_[i + 1]; }

  XiOptions options_;
  double keep_;
  int size_;
  std::vector<double> height_;
  std::vector<int> came_from_;
};

}  // namespace

std::vector<int> cut_at_eps(const OpticsResult& optics, double eps) {
  std::vector<int> labels(optics.ordering.size(), kNoise);
  int cluster = kNoise;
  for (const int row : optics.ordering) {
    const auto within = [eps](double distance) { return distance <= eps && distance < kInfinity; };
    if (within(optics.reachability[row])) {
      labels[row] = cluster;
    } else if (within(optics.core_distances[row])) {
      labels[row] = ++cluster;
    }
  }
  return labels;
}

Run find_valleys(const OpticsResult& optics, const XiOptions& options,
                 std::vector<Valley>& valleys) {
  const Landscape land(optics, options);
  std::vector<Fall> falls;
  double peak = 0;
  Pace pace;
  for (int i = 0; i < count(optics.ordering); ++i) {
    peak = std::max(peak, land.height(i));
    const Direction direction = land.is_steep(i, Direction::down) ? Direction::down : Direction::up;
    if (!land.is_steep(i, direction)) continue;

    std::erase_if(falls, [&](const Fall& fall) {
      return peak == kInfinity || !land.towers_over(land.height(fall.first), peak);
    });
    for (Fall& fall : falls) fall.peak_since = std::max(fall.peak_since, peak);
    pace.add(count(falls), 0);

    const Valley slope{i, land.end_of_slope(i, direction)};
    if (direction == Direction::down) falls.push_back({slope.first, slope.last});
    for (int f = count(falls) - 1; f >= 0 && direction == Direction::up; --f) {
      if (const auto valley = land.valley_between(falls[f], slope, pace))
        valleys.push_back(*valley);
    }
    i = slope.last;
    peak = 0;
    if (pace.due()) co_yield Checkpoint{};
  }
}

std::vector<int> label_valleys(const std::vector<int>& ordering,
                               const std::vector<Valley>& valleys) {
  std::vector<int> labels(ordering.size(), kNoise);
  int cluster = 0;
  // Valleys come by their right wall, so one overlaps a labelled one only if it reaches back to it.
  int last_labelled = -1;
  for (const auto [first, last] : valleys) {
    if (first <= last_labelled) continue;
    for (int i = first; i <= last; ++i) labels[ordering[i]] = cluster;
    last_labelled = last;
    ++cluster;
  }
  return labels;
}

}  // namespace cp::inline cluster
