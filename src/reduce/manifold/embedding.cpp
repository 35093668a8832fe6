#include "reduce/manifold/embedding.hpp"

#include <algorithm>
#include <cmath>

#include "declaration/listed_story.hpp"
#include "linalg/products.hpp"
#include "reduce/linear/pca.hpp"

namespace cp::inline reduce {
namespace {

constexpr double kMostShots = 59;
constexpr double kFilmBytes = 64e6;
/// Shots are spread over no more rounds than this, because a huge limit is seldom reached.
constexpr int kLongestHorizon = 3000;

}  // namespace

void fix_signs(Matrix& vectors) {
  for (int i = 0; i < vectors.rows; ++i) {
    double* const vector = vectors.row(i);
    const auto [least, most] = std::minmax_element(vector, vector + vectors.cols);
    if (*most >= -*least) continue;
    for (int j = 0; j < vectors.cols; ++j) vector[j] = -vector[j];
  }
}

Run principal_start(const Matrix& X, double first_deviation, RandomState& random, Matrix& start) {
  // The descent would magnify even the rounding of a mean with a large offset.
  const Matrix near_origin = shifted(X, X.point(0));
  const PcaOptions options{.n_components = std::min({start.cols, X.rows, X.cols})};
  PcaResult axes;
  co_await pca(near_origin, options, random, axes);
  Matrix scores;
  co_await project_rows(near_origin, axes.mean, axes.components, scores);
  const double deviation = std::sqrt(column_variances(scores)[0]);
  if (deviation == 0) co_return;
  for (int i = 0; i < X.rows; ++i) {
    for (int j = 0; j < scores.cols; ++j) start(i, j) = first_deviation * scores(i, j) / deviation;
  }
}

Film::Film(int rows, int max_rounds)
    : capacity_(static_cast<int>(std::clamp(kFilmBytes / (16.0 * rows), 2.0, kMostShots))),
      horizon_(std::min(max_rounds, kLongestHorizon)) {}

bool Film::wants(int round) const {
  if (count(shots_) >= capacity_) return false;
  const double share = 1.0 * count(shots_) / capacity_;
  return round >= horizon_ * share * share;
}

void Film::add(int round, double objective, const Matrix& embedding) {
  if (capacity_ > 0) shots_.push_back({round, objective, first_two_columns(embedding)});
}

}  // namespace cp::inline reduce
