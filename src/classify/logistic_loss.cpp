#include "classify/logistic_loss.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/pace.hpp"
#include "linalg/dense.hpp"
#include "linalg/products.hpp"
#include "linalg/vectors.hpp"

namespace cp::inline classify {
namespace {

// Wider blocks cost more to factorise than they save, and all blocks must fit in memory.
constexpr int kWidestBlock = 301;
constexpr double kMostBlockCells = 1e7;

Matrix inverse_diagonal(const Matrix& rows, const Point& penalties) {
  Matrix diagonal(1, rows.cols, penalties);
  for (int i = 0; i < rows.rows; ++i) {
    for (int j = 0; j < rows.cols; ++j) diagonal.data[j] += rows(i, j) * rows(i, j);
  }
  for (double& entry : diagonal.data) entry = std::isnormal(entry) ? 1 / entry : 0;
  return diagonal;
}

// Whether two classes have the same probability in every row, as all do at the start.
bool as_likely(const Matrix& probabilities, int a, int b) {
  for (int i = 0; i < probabilities.rows; ++i) {
    if (probabilities(i, a) != probabilities(i, b)) return false;
  }
  return true;
}

// Turns changes of a row's scores into those of its errors. They are taken relative to its own
// class, so that nothing cancels when that is nearly certain.
void bend(double* changes, const double* p, int columns, int truth, double weight) {
  const double own = columns == 1 ? 0 : changes[truth];
  double mean = 0;
  for (int k = 0; k < columns; ++k) mean += p[k] * (changes[k] - own);
#pragma clang loop vectorize(disable)
  for (int k = 0; k < columns; ++k) changes[k] = weight * p[k] * (changes[k] - own - mean);
}

}  // namespace

LogisticLoss::LogisticLoss(Matrix design, const std::vector<int>& classes,
                           std::vector<double> weights, Point penalties)
    : design_(std::move(design)),
      classes_(classes),
      weights_(std::move(weights)),
      penalties_(std::move(penalties)) {
  weights_.resize(design_.rows, 1);
}

Run LogisticLoss::evaluate(const Matrix& place, double& value) {
  co_await project_rows(design_, {}, place, probabilities_);
  value = 0;
  Pace pace;
  for (int begin = 0, end = 0; begin < design_.rows; begin = end) {
    const int last = std::min(design_.rows, begin + kMostRowsAtOnce);
    while (end < last && weights_[end] == weights_[begin]) ++end;
    value += weights_[begin] * to_probabilities(probabilities_, begin, end, classes_);
    if (pace.due(30.0 * place.rows * (end - begin))) co_yield Checkpoint{};
  }
  for (int k = 0; k < place.rows; ++k) {
    for (int j = 0; j < place.cols; ++j) value += penalties_[j] * place(k, j) * place(k, j) / 2;
  }
}

double LogisticLoss::error(int row) const {
  const double* p = probabilities_.row(row);
  const double gap = probabilities_.cols == 1 ? p[0] - classes_[row] : p[classes_[row]] - 1;
  return weights_[row] > 0 ? std::abs(gap) : 0;
}

// The chain rule from the scores to the coefficients, plus the penalty's part.
Run LogisticLoss::pull_back(const Matrix& by_score, const Matrix& place, Matrix& by_column) const {
  co_await combine_rows_by_columns(by_score, design_, by_column);
  for (int k = 0; k < place.rows; ++k) {
    for (int j = 0; j < place.cols; ++j) by_column(k, j) += penalties_[j] * place(k, j);
  }
}

Matrix LogisticLoss::score_slopes() const {
  Matrix errors = probabilities_;
  for (int i = 0; i < errors.rows; ++i) {
    double* row = errors.row(i);
    if (errors.cols == 1) {
      row[0] -= classes_[i];
    } else {
      // Subtracting 1 would lose the digits of a small error, which a far row magnifies.
      row[classes_[i]] = 0;
      row[classes_[i]] = -std::accumulate(row, row + errors.cols, 0.0);
    }
    for (int k = 0; k < errors.cols; ++k) errors(i, k) *= weights_[i];
  }
  return errors;
}

Run LogisticLoss::slope_changes(const Matrix& direction, Matrix& changes) const {
  co_await project_rows(design_, {}, direction, changes);
  for (int i = 0; i < changes.rows; ++i) {
    bend(changes.row(i), probabilities_.row(i), changes.cols, classes_[i], weights_[i]);
  }
}

Run LogisticLoss::gradient(const Matrix& place, Matrix& slopes) const {
  const Matrix by_score = score_slopes();
  co_await pull_back(by_score, place, slopes);
}

Run LogisticLoss::hessian_times(const Matrix& direction, Matrix& product) const {
  Matrix changes;
  co_await slope_changes(direction, changes);
  co_await pull_back(changes, direction, product);
}

Run LogisticLoss::drift(const Matrix& place, const std::vector<double>& growth,
                        Matrix& change) const {
  Matrix changes;
  co_await slope_changes(place, changes);
  const Matrix slopes = score_slopes();
  for (int i = 0; i < changes.rows; ++i) {
    for (int k = 0; k < changes.cols; ++k)
      changes(i, k) = growth[i] * (changes(i, k) + slopes(i, k));
  }
  const Matrix unpenalised(place.rows, place.cols);
  co_await pull_back(changes, unpenalised, change);
}

Matrix LogisticLoss::curved_rows(int k) const {
  const int columns = design_.cols;
  std::vector<double> curvatures(design_.rows);
  for (int i = 0; i < design_.rows; ++i) {
    const double p = probabilities_(i, k);
    curvatures[i] = weights_[i] * p * (1 - p);
  }
  // Rows that the model is sure of are left out, if they matter little beside both the other rows
  // and the penalty. That changes only how soon conjugate gradients converge.
  const double flat =
      0.01 * std::accumulate(curvatures.begin(), curvatures.end(), 0.0) / design_.rows;
  const double slight = penalties_[0] * columns / design_.rows;
  std::vector<int> kept;
  for (int i = 0; i < design_.rows; ++i) {
    const double* x = design_.row(i);
    if (curvatures[i] >= flat || curvatures[i] * dot(x, x, columns) >= slight) kept.push_back(i);
  }
  Matrix rows(count(kept), columns);
  for (int i = 0; i < rows.rows; ++i)
    add_scaled(rows.row(i), std::sqrt(curvatures[kept[i]]), design_.row(kept[i]), columns);
  return rows;
}

Run LogisticLoss::approximate_hessian() {
  const int columns = design_.cols;
  blocks_.resize(probabilities_.cols);
  const bool whole = columns > 1 && columns <= kWidestBlock &&
                     1.0 * columns * columns * count(blocks_) <= kMostBlockCells;
  for (int k = 0; k < count(blocks_); ++k) {
    if (k > 0 && as_likely(probabilities_, k - 1, k)) {
      blocks_[k] = blocks_[k - 1];
      continue;
    }
    const Matrix rows = curved_rows(k);
    std::optional<Matrix> inverse;
    if (whole) {
      Matrix block;
      co_await scatter_matrix(rows, {}, block);
      // The nudge lets columns that depend on each other be factorised.
      for (int j = 0; j < columns; ++j) {
        block(j, j) = block(j, j) * (1 + 1e-10) + penalties_[j];
        if (block(j, j) == 0) block(j, j) = 1;
      }
      inverse = inverse_cholesky(block);
    }
    blocks_[k] = inverse ? std::move(*inverse) : inverse_diagonal(rows, penalties_);
    co_yield Checkpoint{};
  }
}

Matrix LogisticLoss::preconditioned(const Matrix& slopes) const {
  Matrix result(slopes.rows, slopes.cols);
  for (int k = 0; k < slopes.rows; ++k) {
    const Matrix& block = blocks_[k];
    for (int j = 0; j < slopes.cols; ++j) {
      if (block.rows == 1) {
        result(k, j) = block.data[j] * slopes(k, j);
      } else {
        add_scaled(result.row(k), dot(block.row(j), slopes.row(k), j + 1), block.row(j), j + 1);
      }
    }
  }
  // Adding the same to every class changes no probability, so the optimum has none of that.
  return slopes.rows == 1 ? result : shifted(result, column_means(result));
}

}  // namespace cp::inline classify
