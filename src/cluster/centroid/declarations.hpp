#pragma once

#include "cluster/centroid/kmeans/kmeans.hpp"
#include "declaration/declaration.hpp"

namespace cp::inline cluster {

// What the family's declarations share.

Estimator declare_kmeans();

/// How k-means is started.
struct KMeansStart {
  /// A way of seeding, or the centres themselves.
  Value init;
  /// Empty for "auto".
  std::optional<int> n_init;
};

Parameter n_clusters_parameter(Member member = &KMeansOptions::n_clusters);
/// "k-means++", "random" or, if `placeable`, centres that can be dragged on the plot.
Parameter init_parameter(const char* initial, bool placeable = true);
Parameter n_init_parameter(Value initial);
Parameter max_iter_parameter(int initial, Member member = &KMeansOptions::max_iter);
Parameter tol_parameter(double initial);
Parameter algorithm_parameter();
/// Either way, `X` is left alone.
Parameter copy_x_parameter();

/// `X` and `sample_weight`.
Signature weighted_signature(const char* returns = "");
/// `cluster_centers_`, `labels_` and `inertia_`, then `more`.
std::vector<Output> centre_outputs(std::initializer_list<Output> more);

/// These three go by the distances to `cluster_centers_`. Only `transform` reads `metric`.
Method predict_method();
Method transform_method();
Method score_method();

/// Three clusters, or as many as were placed, and ten starts unless they were placed.
Record suggest_clusters(const Arguments& arguments, const Record& chosen);
/// How many rows fit in memory if each takes this many numbers.
int rows_within_budget(double numbers_per_row);
int kmeans_max_rows(const Arguments& arguments, int columns);

/// Refuses weights that are negative or all 0.
std::vector<double> read_weights(const Arguments& arguments);
/// Checks and reads whichever of k-means' parameters are declared. `n_init="auto"` is 1, or
/// `random_starts` for `init="random"`.
KMeansOptions read_kmeans_options(const Arguments& arguments, int random_starts = 10);
/// Warns if some of the clusters have no point.
void warn_of_empty_clusters(const std::vector<int>& labels, int clusters, Model& model);
void warn_of_max_iter(int max_iter, Model& model);

}  // namespace cp::inline cluster
