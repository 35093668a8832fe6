#include <algorithm>
#include <cmath>
#include <numeric>

#include "cluster/centroid/assigner.hpp"
#include "spatial/distance.hpp"

namespace cp {
namespace {

// Bounds are widened by more than rounding, so that a tie is always measured.
constexpr double kMargin = 1 + 1e-12;
constexpr double kTravelMargin = 1 + 1e-15;

class ElkanAssigner final : public Assigner {
 public:
  ElkanAssigner(const Matrix& X, Weights weights) : Assigner(X, weights) {}

  void restart(int clusters) override {
    Assigner::restart(clusters);
    previous_ = {};
    travel_.assign(clusters, 0);
    shifts_.assign(clusters, 0);
    upper_.assign(points_->rows, 0);
    lower_ = {};
    lower_ = Matrix(clusters, points_->rows);
    halves_ = Matrix(clusters, clusters);
    neighbours_.resize(halves_.data.size());
  }

 private:
  Run relabel(const Matrix& centres) override {
    const int k = centres.rows;
    const int stride = std::max(1, kWorkBetweenCheckpoints / k / (centres.cols + 8));
    for (int c = 0; c < k; ++c) {
      survey(centres, c);
      if ((c + 1) % stride == 0) co_yield Checkpoint{};
    }
    const bool first = previous_.empty();
    for (int begin = 0; begin < points_->rows; begin += stride) {
      if (begin > 0) co_yield Checkpoint{};
      const int end = std::min(points_->rows, begin + stride);
      first ? place(centres, begin, end) : revise(centres, begin, end);
    }
    previous_ = centres;
  }

  // Notes how far a centre has moved, and ranks the others by their distance from it.
  void survey(const Matrix& centres, int c) {
    if (!previous_.empty()) {
      shifts_[c] = std::sqrt(squared_distance(previous_.row(c), centres.row(c), centres.cols));
      travel_[c] = (travel_[c] + shifts_[c]) * kTravelMargin;
    }
    double* halves = halves_.row(c);
    for (int other = 0; other < centres.rows; ++other) {
      halves[other] =
          std::sqrt(squared_distance(centres.row(c), centres.row(other), centres.cols)) / 2;
    }
    int* ranked = &neighbours_[c * centres.rows];
    std::iota(ranked, ranked + centres.rows, 0);
    std::sort(ranked, ranked + centres.rows, [=](int a, int b) { return halves[a] < halves[b]; });
  }

  struct Nearest {
    int centre;
    double squared;
    double reach;
  };

  Nearest measure(const Matrix& centres, int point, int c) {
    const double squared = squared_distance(points_->row(point), centres.row(c), centres.cols);
    const double distance = std::sqrt(squared);
    lower_(c, point) = distance + travel_[c];
    ++distances_;
    return {c, squared, distance * kMargin};
  }

  void challenge(const Matrix& centres, int point, int c, Nearest& best) {
    const Nearest rival = measure(centres, point, c);
    if (rival.squared < best.squared || (rival.squared == best.squared && c < best.centre)) {
      best = rival;
    }
  }

  void place(const Matrix& centres, int begin, int end) {
    for (int i = begin; i < end; ++i) {
      Nearest best = measure(centres, i, 0);
      for (int c = 1; c < centres.rows; ++c) {
        if (halves_(best.centre, c) <= best.reach) challenge(centres, i, c, best);
      }
      upper_[i] = best.reach;
      give(i, best.centre);
    }
  }

  void revise(const Matrix& centres, int begin, int end) {
    const int k = centres.rows;
    for (int i = begin; i < end; ++i) {
      const int own = labels_[i];
      const double* halves = halves_.row(own);
      const int* ranked = &neighbours_[own * k];
      // A centre more than twice as far from the point's own as the point is cannot be nearer.
      double own_reach = upper_[i] + shifts_[own];
      Nearest best{own, -1, own_reach};
      for (int rank = 0; rank < k && halves[ranked[rank]] <= own_reach; ++rank) {
        const int c = ranked[rank];
        if (c == own) continue;
        const double lower = lower_(c, i) - travel_[c];
        if (lower > best.reach) continue;
        if (best.squared < 0) {
          best = measure(centres, i, own);
          own_reach = best.reach;
        }
        if (std::max(lower, halves_(best.centre, c)) <= best.reach) challenge(centres, i, c, best);
      }
      upper_[i] = best.reach;
      give(i, best.centre);
    }
  }

  Matrix previous_;
  std::vector<double> shifts_;
  // The length of each centre's path so far.
  std::vector<double> travel_;
  // At least the distance from each point to its centre.
  std::vector<double> upper_;
  // Centre by point: the last distance measured, plus the centre's travel at the time. Subtracting
  // its present travel gives a lower bound, so no pass has to update them all.
  Matrix lower_;
  // Half the distance between each two centres, and for each centre all of them, nearest first.
  Matrix halves_;
  std::vector<int> neighbours_;
};

}  // namespace

std::unique_ptr<Assigner> elkan_assigner(const Matrix& X, Weights weights) {
  return std::make_unique<ElkanAssigner>(X, weights);
}

}  // namespace cp
