#pragma once

#include "analysis/analysis.hpp"

// Using a fit again, on another table (docs/using/applying.md). Both analyses take the probe's vote
// options, and also the `kinds` and `units` of the points' columns, the table's `encoding`
// (data/reading/features/encoding.hpp) if it has one, and the clusters' `names`.
namespace cp::inline analysis {

/// `apply`: its value `like` is the encoding to read the other table with. Given that table's
/// points as `X`, it has their `labels`, `roles` and `scores` too.
Analysis apply_analysis();

/// `saved-pipeline`: its value `pipeline` is what web/library/table/table_pipeline.ts saves.
Analysis saved_pipeline_analysis();

}  // namespace cp::inline analysis
