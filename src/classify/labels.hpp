#pragma once

#include "declaration/declaration.hpp"

// What classifiers share: the argument `y`, and the method `score`.
namespace cp::inline classify {

inline constexpr const char* kLabelsType = "Int32Array | Float64Array | string[]";

/// `X` and `y`.
Parameters labelled_inputs();
int label_count(const Value& labels);
/// Refuses labels that are not `rows` in number.
const Value& read_labels(const Record& arguments, const char* name, int rows);
/// `y`, checked to have a label for each row of `X`.
const Value& read_y(const Record& arguments);
/// The share of `predicted` that equals `y`, weighted by `sample_weight`.
double accuracy(const Record& arguments, const Value& predicted);

}  // namespace cp::inline classify
