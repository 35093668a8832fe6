#pragma once

#include "core/matrix.hpp"

namespace cp::inline reduce {

/// Whether the rows look like the vectors that a model gives for texts or images, of which only
/// the direction counts. There are many columns, no row is all zeros, and a sample of the rows
/// either has length 1 or has both signs in good measure. With `are_vectors`, the table's file
/// says that each row is one vector, so fewer columns and any numbers will do.
bool looks_like_embeddings(const Matrix& X, bool are_vectors = false);

}  // namespace cp::inline reduce
