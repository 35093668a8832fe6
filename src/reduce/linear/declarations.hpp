#pragma once

#include "declaration/declaration.hpp"

namespace cp::inline reduce {

Estimator pca_declaration();
Estimator incremental_pca_declaration();
Estimator gaussian_projection_declaration();
Estimator sparse_projection_declaration();
Function johnson_lindenstrauss_declaration();
Estimator lda_declaration();

// What they share.

/// With `n_components` first among its parameters, a size limit and a suggestion.
Estimator linear_reducer(const char* id, const char* name, int code_lines, Parameters parameters);
/// A method from a matrix to a matrix. The engine checks the columns of an input named `X`.
Method matrix_method(const char* name, Value (*call)(const Record& arguments, Model& model),
                     const char* input = "X");
Parameter flag_parameter(const char* name, bool initial);
/// The input `Z` of `inverse_transform`, checked to have a column for each component.
const Matrix& reduced_input(const Record& arguments, int components);
/// Refuses to make a matrix larger than the library takes.
void require_cells(double rows, double columns);

}  // namespace cp::inline reduce
