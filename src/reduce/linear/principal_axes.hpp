#pragma once

#include "declaration/declaration.hpp"
#include "reduce/linear/pca.hpp"
#include "reduce/linear/probabilistic_pca.hpp"

namespace cp::inline reduce {

inline constexpr Attribute<std::vector<double>> kVariances{"explained_variance_"};
inline constexpr Attribute<int> kAxisCount{"n_components_"};

/// An estimator with the attributes and the methods of PCA, but no fit yet.
Estimator principal_axes(const char* id, const char* name, Parameters parameters);
/// `n_components` as a count, for a matrix of this shape. `too_many` is the text of its refusal.
int read_axis_count(const Arguments& arguments, int rows, int columns, const char* too_many);
void store_axes(const PcaResult& result, double rows, Model& model);
ProbabilisticPca gaussian_of(const Arguments& arguments, const Model& model);
/// The rows of X along the first two of the stored axes.
Run plane_of(const Arguments& arguments, const Model& model, Matrix& plane);

}  // namespace cp::inline reduce
