#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>

#include "cluster/centroid/kmeans/assigner.hpp"
#include "spatial/distance.hpp"
#include "spatial/nearest_centre.hpp"
#include "spatial/pairs/screened_centres.hpp"

namespace cp::inline cluster {
namespace {

constexpr int kBatch = 512;

class HamerlyAssigner final : public Assigner {
 public:
  HamerlyAssigner(const Matrix& X, Weights weights) : Assigner(X, weights) {}

  void restart(int clusters) override {
    Assigner::restart(clusters);
    previous_ = {};
    all_.resize(clusters);
    std::iota(all_.begin(), all_.end(), 0);
    erosion_.assign(clusters + 1, 0);
    leads_.assign(points_->rows, 0);
    if (!screen_ && ScreenedCentres::pays(clusters, points_->cols)) screen_.emplace(*points_);
  }

 private:
  Run relabel(const Matrix& centres) override {
    if (!previous_.empty()) erode(centres);
    previous_ = centres;
    if (screen_) screened_.emplace(previous_, screen_->origin());
    for (int next = 0; (next = revise(centres, next)) < points_->rows;) co_yield Checkpoint{};
  }

  // A lead shrinks by at most the move of the point's centre plus the longest move of another.
  void erode(const Matrix& centres) {
    std::vector<double> shifts(centres.rows);
    double longest = 0;
    double second = 0;
    for (const int c : all_) {
      shifts[c] = std::sqrt(squared_distance(previous_.row(c), centres.row(c), centres.cols));
      second = std::max(second, std::min(longest, shifts[c]));
      longest = std::max(longest, shifts[c]);
    }
    for (const int c : all_) {
      const double loss = shifts[c] + (shifts[c] == longest ? second : longest);
      erosion_[c + 1] = (erosion_[c + 1] + loss * kTieMargin) * kTravelMargin;
    }
  }

  // Measures the points whose lead may be gone until a checkpoint is due, and returns the next.
  // They are listed first, so that no branch depends on the data.
  [[gnu::noinline]] int revise(const Matrix& centres, int point) {
    const double* erosion = erosion_.data() + 1;
    const int* labels = labels_.data();
    double* leads = leads_.data();
    int doubtful[kBatch];
    const int cells = count(centres.data);
    const int batch = std::clamp(kWorkBetweenCheckpoints / cells, 4, kBatch);
    for (int work = 0; point < points_->rows && work < kWorkBetweenCheckpoints;) {
      int size = 0;
      for (const int end = std::min(points_->rows, point + batch); point < end; ++point) {
        doubtful[size] = point;
        size += leads[point] <= erosion[labels[point]] ? 1 : 0;
      }
      for (int i = 0; screen_ && screened_ && i < size; ++i) {
        const int row = doubtful[i];
        const auto [centre, lead] = screened_->nearest(*screen_, row, points_->row(row));
        leads[row] = lead + erosion[centre];
        give(row, centre);
      }
      for (int i = 0; !screen_ && i < size; i += 4) {
        FourRows rows;
        for (int r = 0; r < 4; ++r) rows[r] = points_->row(doubtful[std::min(i + r, size - 1)]);
        const NearestOfFour found = nearest_of_four(rows, centres, all_);
#pragma nounroll
        for (int r = 0; r < std::min(4, size - i); ++r) {
          const double lead = std::sqrt(found.second[r]) - std::sqrt(found.least[r]) * kTieMargin;
          leads[doubtful[i + r]] = lead + erosion[found.centres[r]];
          give(doubtful[i + r], found.centres[r]);
        }
      }
      work += 4 * batch + size * cells;
    }
    return point;
  }

  // Of the points and the centres, in many columns.
  std::optional<Screen> screen_;
  std::optional<ScreenedCentres> screened_;
  Matrix previous_;
  std::vector<int> all_;
  // The most that a lead in each cluster can have shrunk since the start. Entry 0 is for label -1.
  std::vector<double> erosion_;
  // How much nearer each point's centre was than any other, plus that cluster's erosion at the
  // time.
  std::vector<double> leads_;
};

}  // namespace

std::unique_ptr<Assigner> hamerly_assigner(const Matrix& X, Weights weights) {
  return std::make_unique<HamerlyAssigner>(X, weights);
}

}  // namespace cp::inline cluster
