#pragma once

#include <memory>

#include "declaration/listed_story.hpp"
#include "reduce/linear/lda.hpp"
#include "reduce/linear/pca.hpp"

// Each story draws its axes in the space of the data, and ends on the first two new coordinates.
namespace cp::inline reduce {

std::unique_ptr<Story> pca_story(const Matrix& X, const PcaResult& result, Matrix plane);
/// Adds the step in which the rows from `first` up to `end` have given these axes.
void tell_batch(int batch, int first, int end, const PcaResult& result, ListedStory& story);
/// Adds the last step of a PCA.
void tell_projection(const PcaResult& result, Matrix plane, int line, ListedStory& story);

Run projection_story(const Matrix& X, const Matrix& components, bool sparse,
                     std::unique_ptr<Story>& story);
/// Tells as many axes as `result` has shares.
Run lda_story(const Matrix& X, const LdaResult& result, std::unique_ptr<Story>& story);

// What they share.

inline constexpr int kMostAxesTold = 8;

/// From each row to what the kept axes rebuild of it.
Segments rebuilding_lines(const Matrix& rows, const PcaResult& result);
/// Adds an arrow of some length from `from` along `direction`, unless that is zero.
void draw_axis(const Point& from, Point direction, double length, Marks& marks);
/// A share as a percentage with one decimal.
double as_percent(double share);

}  // namespace cp::inline reduce
