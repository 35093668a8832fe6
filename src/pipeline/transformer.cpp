#include "pipeline/transformer.hpp"

#include <algorithm>
#include <cmath>

#include "core/clock.hpp"
#include "core/rows_between.hpp"
#include "data/scaling.hpp"

namespace cp::inline pipeline {
namespace {

/// Measuring a linear map takes a square matrix of this side.
constexpr int kMostMappedColumns = 2000;

}  // namespace

Transformer::Transformer(const Estimator& estimator, const Record& parameters, Record inputs,
                         bool watched)
    : parameters(parameters),
      inputs(std::move(inputs)),
      fit(estimator, parameters, Given{this->inputs}, watched) {}

Run Transformer::work() {
  co_await fit.run();
  const Value& embedding = fit.model().attributes["embedding_"];
  output = embedding.is_none() ? call("transform", inputs["X"]) : embedding;
  bounds = bounds_of(output.matrix());
}

Run Transformer::finish(double& milliseconds) {
  while (output.is_none()) {
    // Taken out while it runs, so that one that throws is not resumed.
    Run run = run_ ? std::move(*run_) : work();
    run_.reset();
    const double start = now_ms();
    const bool going = run.advance();
    milliseconds += now_ms() - start;
    if (going) co_yield Checkpoint{run_.emplace(std::move(run)).progress()};
  }
}

Value Transformer::call(std::string_view method, const Value& rows) {
  const std::string& input = find_method(fit.estimator(), method)->signature.inputs[0].name;
  return call_method(fit.estimator(), method, parameters, Given{{{input, rows}}}, fit.model());
}

Run Transformer::extend(const Matrix& X, Value& all) {
  constexpr int kRowsAtOnce = 256;
  all = output;
  if (output.matrix().rows == X.rows) co_return;
  Matrix longer = output.matrix();
  while (longer.rows < X.rows) {
    const Value some = call(
        "transform", rows_between(X, longer.rows, std::min(longer.rows + kRowsAtOnce, X.rows)));
    for (int i = 0; i < some.matrix().rows; ++i) longer.append_row(some.matrix().row(i));
    co_yield Checkpoint{1.0 * longer.rows / X.rows};
  }
  all = std::move(longer);
}

bool Transformer::is_linear() const {
  return !has_output(fit.estimator(), "embedding_") &&
         inputs["X"].matrix().cols <= kMostMappedColumns;
}

// Measured by a stride along each column, from the first point.
const LinearMap& Transformer::map() {
  if (!map_.matrix.empty()) return map_;
  const Matrix& X = inputs["X"].matrix();
  const double stride = usable_spread(bounds_of(X).longest_side(), 0);
  Matrix probes(X.cols, X.cols);
  for (int j = 0; j < X.cols; ++j) {
    probes.set_row(j, X.row(0));
    probes(j, j) -= std::copysign(stride, X(0, j));
  }
  const Value moved = call("transform", probes);
  map_ = {Matrix(output.matrix().cols, X.cols), X.point(0), output.matrix().point(0)};
  for (int a = 0; a < map_.matrix.rows; ++a) {
    for (int j = 0; j < X.cols; ++j)
      map_.matrix(a, j) = (map_.to[a] - moved.matrix()(j, a)) / std::copysign(stride, X(0, j));
  }
  return map_;
}

}  // namespace cp::inline pipeline
