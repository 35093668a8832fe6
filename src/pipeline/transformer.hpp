#pragma once

#include <optional>
#include <string_view>

#include "calls/calls.hpp"
#include "core/linear_map.hpp"

namespace cp::inline pipeline {

/// A scaler or a reducer, and what it makes of some points. Several fits may wait for one, and
/// its work goes on from where it was when they are cancelled.
class Transformer {
 public:
  Transformer(const Estimator& estimator, const Record& parameters, Record inputs, bool watched);

  /// Adds the time that it takes to `milliseconds`.
  Run finish(double& milliseconds);
  /// Calls a method that takes one matrix.
  Value call(std::string_view method, const Value& rows);
  /// `output`, followed by what it makes of the rows of `X` that come after those of its fit.
  Run extend(const Matrix& X, Value& all);
  /// Whether `output` is a linear map of the input, as opposed to an embedding.
  bool is_linear() const;
  /// Only for one that is linear.
  const LinearMap& map();

  const Record parameters;
  const Record inputs;
  Fit fit;
  Value output;
  Bounds bounds;

 private:
  Run work();

  std::optional<Run> run_;
  LinearMap map_;
};

}  // namespace cp::inline pipeline
