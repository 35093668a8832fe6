#pragma once

#include "declaration/declaration.hpp"

namespace cp::inline reduce {

// What they share.

/// What every linear reducer takes.
struct Reduction {
  /// A count, none, "auto", or for PCA a share of the variance.
  Value n_components;
  /// The input of `inverse_transform`.
  Value Z;
};

/// With `n_components` first among its parameters, a size limit and a suggestion.
Estimator linear_reducer(const char* id, const char* name, const char* sklearn_module,
                         Parameters parameters);
/// A method from samples to a matrix.
Method matrix_method(const char* name, Value (*call)(const Arguments& arguments, Model& model));
/// `inverse_transform`, whose input is `reduced_input`.
Method inverse_method(Value (*call)(const Arguments& arguments, Model& model));
/// A flag that changes nothing here.
Parameter flag_parameter(const char* name, bool initial);
/// The input `Z` of `inverse_transform`, checked to have a column for each component.
const Matrix& reduced_input(const Arguments& arguments, int components);

}  // namespace cp::inline reduce
