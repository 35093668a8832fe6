#pragma once

#include <vector>

#include "core/matrix.hpp"
#include "core/random.hpp"
#include "core/run.hpp"

// Two ways from a spectral embedding to labels without k-means. Both rotate the embedding so that
// each cluster lies along an axis, and so make as many clusters as it has columns. A row that ties
// takes the lowest axis.
namespace cp::inline cluster {

/// Alternates between labelling and rotating, from a random row (Yu and Shi 2003).
Run discretised_labels(Matrix embedding, RandomState& random, std::vector<int>& labels);

/// Rotates once, to the rows that a QR factorisation with pivoting picks (Damle, Minden and Ying
/// 2019).
Run pivoted_labels(const Matrix& embedding, std::vector<int>& labels);

}  // namespace cp::inline cluster
