#include "cluster/centroid/kmeans/assigner.hpp"

#include <algorithm>

#include "spatial/nearest_centre.hpp"
#include "spatial/pairs/screened_centres.hpp"

namespace cp::inline cluster {
namespace {

// Boxes stop telling centres apart as columns are added.
constexpr int kMostColumnsForTree = 4;
// Up to this size, measuring every centre for a doubtful point costs less than a bound for each.
constexpr int kMostColumnsForOneBound = 32;
constexpr int kMostCellsForOneBound = 1000;
// From here on, the same is true of screening every centre, unless they are many.
constexpr int kLeastColumnsForScreen = 96;
// 256 MB of them.
constexpr double kMostBounds = 32e6;

class PlainAssigner final : public Assigner {
 public:
  PlainAssigner(const Matrix& X, Weights weights) : Assigner(X, weights) {}

 private:
  Run relabel(const Matrix& centres) override {
    co_await find_nearest_centres(*points_, centres, nearest_);
    for (int i = 0; i < points_->rows; ++i) give(i, nearest_[i]);
  }

  std::vector<int> nearest_;
};

}  // namespace

void Assigner::restart(int clusters) {
  clusters_ = clusters;
  labels_.assign(points_->rows, -1);
  sums_ = ClusterSums(clusters, points_->cols);
}

Run Assigner::assign(const Matrix& centres) {
  changed_ = false;
  distances_ = 0;
  return relabel(centres);
}

std::unique_ptr<Assigner> plain_assigner(const Matrix& X, Weights weights) {
  return std::make_unique<PlainAssigner>(X, weights);
}

std::unique_ptr<Assigner> fastest_assigner(const Matrix& X, Weights weights, int clusters) {
  if (clusters <= 2 || X.rows < 256) return plain_assigner(X, weights);
  if (X.cols <= kMostColumnsForTree) return filtering_assigner(X, weights);
  if (X.rows < 8 * clusters) return plain_assigner(X, weights);
  if (X.cols >= std::max(kLeastColumnsForScreen, 2 * clusters) &&
      ScreenedCentres::pays(clusters, X.cols))
    return hamerly_assigner(X, weights);
  const bool small =
      X.cols <= kMostColumnsForOneBound && clusters * X.cols <= kMostCellsForOneBound;
  const bool bounds_fit = static_cast<double>(X.rows) * clusters <= kMostBounds;
  return small || !bounds_fit ? hamerly_assigner(X, weights) : elkan_assigner(X, weights);
}

}  // namespace cp::inline cluster
