#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/panel.hpp"
#include "core/run.hpp"
#include "declaration/arguments.hpp"
#include "metrics/contingency.hpp"
#include "metrics/silhouette.hpp"

// A result's labels, as the playground scores them. Negative labels are noise.
namespace cp::inline analysis {

/// Some rows, with their labels numbered from 0 without gaps, as src/metrics takes them.
struct Relabelled {
  std::vector<int> rows;
  std::vector<int> codes;
  /// The label that each code stands for, ascending.
  std::vector<int> labels;
};

/// The silhouettes of some rows. Noise is no cluster, so it is left out.
struct ShapeScore {
  Relabelled clustered;
  Silhouette silhouette;
  /// Not defined unless there are two clusters, and fewer clusters than points.
  std::optional<double> mean;
};

Run score_shape(const Matrix& X, const std::vector<int>& labels, std::span<const int> rows,
                Metric metric, ShapeScore& score);

/// If the model does not measure straight lines, adds the note `key` and the value `metric`.
void name_metric(const Arguments& arguments, const char* key, Panel& panel);

/// Clusters against true classes. Points of unknown class (-1) are left out, and noise counts as
/// one more cluster, as it does in scikit-learn.
struct Agreement {
  Relabelled classes;
  Relabelled clusters;
  Contingency table;
};

/// None if no point has a class.
std::optional<Agreement> compare_with_classes(const std::vector<int>& labels,
                                              const std::vector<int>& classes);

}  // namespace cp::inline analysis
