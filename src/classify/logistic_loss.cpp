#include "classify/logistic_loss.hpp"

#include <cmath>

#include "linalg/dense.hpp"
#include "linalg/products.hpp"
#include "linalg/vectors.hpp"
#include "spatial/pace.hpp"

namespace cp {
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
  for (int i = 0; i < design_.rows; ++i) {
    value += weights_[i] * to_probabilities(probabilities_.row(i), place.rows, classes_[i]);
    if (pace.due(30.0 * place.rows)) co_yield Checkpoint{};
  }
  for (int k = 0; k < place.rows; ++k) {
    for (int j = 0; j < place.cols; ++j) value += penalties_[j] * place(k, j) * place(k, j) / 2;
  }
}

// The chain rule from the scores to the coefficients, plus the penalty's part.
Run LogisticLoss::pull_back(const Matrix& by_score, const Matrix& place, Matrix& by_column) const {
  const Matrix by_row = transposed(by_score);
  co_await combine_rows(by_row, design_, {}, by_column);
  for (int k = 0; k < place.rows; ++k) {
    for (int j = 0; j < place.cols; ++j) by_column(k, j) += penalties_[j] * place(k, j);
  }
}

Run LogisticLoss::gradient(const Matrix& place, Matrix& slopes) const {
  Matrix errors = probabilities_;
  for (int i = 0; i < errors.rows; ++i) {
    const int column = errors.cols == 1 ? classes_[i] - 1 : classes_[i];
    if (column >= 0) errors(i, column) -= 1;
    for (int k = 0; k < errors.cols; ++k) errors(i, k) *= weights_[i];
  }
  co_await pull_back(errors, place, slopes);
}

Run LogisticLoss::hessian_times(const Matrix& direction, Matrix& product) const {
  Matrix changes;
  co_await project_rows(design_, {}, direction, changes);
  for (int i = 0; i < changes.rows; ++i) {
    const double mean = dot(changes.row(i), probabilities_.row(i), changes.cols);
    for (int k = 0; k < changes.cols; ++k) {
      changes(i, k) = weights_[i] * probabilities_(i, k) * (changes(i, k) - mean);
    }
  }
  co_await pull_back(changes, direction, product);
}

Matrix LogisticLoss::curved_rows(int k) const {
  Matrix rows(design_.rows, design_.cols);
  for (int i = 0; i < rows.rows; ++i) {
    const double p = probabilities_(i, k);
    add_scaled(rows.row(i), std::sqrt(weights_[i] * p * (1 - p)), design_.row(i), rows.cols);
  }
  return rows;
}

Run LogisticLoss::approximate_hessian() {
  const int columns = design_.cols;
  blocks_.resize(probabilities_.cols);
  const bool whole = columns > 1 && columns <= kWidestBlock &&
                     1.0 * columns * columns * count(blocks_) <= kMostBlockCells;
  for (int k = 0; k < count(blocks_); ++k) {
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

}  // namespace cp
