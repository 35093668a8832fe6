#pragma once

#include "declaration/declaration.hpp"

// What classifiers share: the argument `y`, and the method `score`.
namespace cp::inline classify {

inline constexpr const char* kLabelsType = "Int32Array | Float64Array | string[]";

/// The input `y`.
struct Targets {
  Value y;
};

/// `X` and `y`.
Parameters labelled_inputs();
int label_count(const Value& labels);
/// Refuses labels that are not `rows` in number.
Value checked_labels(const char* name, Value labels, int rows);
/// `y`, checked to have a label for each row of `X`.
Value read_y(const Arguments& arguments);
/// The share of `predicted` that equals `y`, weighted by `sample_weight`.
double accuracy(const Arguments& arguments, const Value& predicted);

}  // namespace cp::inline classify
