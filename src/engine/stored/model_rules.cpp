// What each class's methods take for granted about its attributes.
#include <algorithm>
#include <climits>
#include <cmath>

#include "cluster/hierarchy/birch.hpp"
#include "engine/stored/model_check.hpp"
#include "spatial/metric_declaration.hpp"

namespace cp::inline engine {
namespace {

constexpr int kAny = ModelCheck::kAny;
constexpr Range kFinite = ModelCheck::kFinite;
/// Sums of squares of coordinates.
constexpr Range kSquares = between(0, 1e230);
constexpr Range kRowCounts = between(1, 1e18);
/// Entries of a vector of length 1.
constexpr Range kUnit = between(-1.01, 1.01);

bool is_place(double x, int low, int end) {
  return x >= low && x < end && x == std::floor(x);
}

/// Rows that the model's metric can measure. Returns their number.
int measurable_rows(const ModelCheck& check, const char* name) {
  const int rows = check.rows(name);
  measured_rows(check.parameters, check.attribute(name).shared_matrix());
  return rows;
}

void scaling(const ModelCheck& check) {
  check.reals("_origin", {check.columns});
  check.reals("_unit", {check.columns}, at_least(0));
  check.number("_start");
}

void standard_scaler(const ModelCheck& check) {
  scaling(check);
  check.number("n_samples_seen_", kRowCounts);
  check.reals("_mean", {check.columns});
  check.reals("_variance", {check.columns}, kSquares);
}

void min_max_scaler(const ModelCheck& check) {
  scaling(check);
  check.number("n_samples_seen_", kRowCounts);
  for (const char* name : {"data_min_", "data_max_"}) check.reals(name, {check.columns});
}

void centres(const ModelCheck& check) {
  measurable_rows(check, "cluster_centers_");
}

void mini_batch(const ModelCheck& check) {
  check.reals("_counts", {check.rows("cluster_centers_")}, between(0, 1e150));
  check.integer("_batch_size", 1, kMaxCells);
  check.integer("_rows_since_revival", 0, 10 * kMaxCells);
  check.number("n_steps_", at_least(0));
  if (check.attributes.has("_random")) check.integers("_random", kAny, INT_MIN, INT_MAX);
}

void bisecting(const ModelCheck& check) {
  const int clusters = check.rows("cluster_centers_");
  const int nodes = check.rows("_node_centres");
  const std::vector<int>& branches =
      check.integers("_branches", nodes, 1 - clusters, std::max(nodes - 2, 0));
  for (int node = 0; node < nodes; ++node)
    ModelCheck::require(branches[node] <= 0 || branches[node] > node, "_branches");
}

void exemplars(const ModelCheck& check) {
  check.rows("cluster_centers_", 0);
}

void spanning_tree(const ModelCheck& check) {
  const Matrix& tree = check.reals("_spanning_tree", {kAny, 2}, at_least(0));
  for (int i = 0; i < tree.rows; ++i)
    ModelCheck::require(is_place(tree(i, 0), 0, tree.rows + 1), "_spanning_tree");
}

void birch(const ModelCheck& check) {
  const int subclusters = check.rows("subcluster_centers_");
  check.integers("subcluster_labels_", subclusters, 0, subclusters - 1);
  check.reals("_origin", {check.columns});
  const int nodes = count(check.integers("_nodes", kAny, -1, kMaxCells)) / 3;
  check.integer("_root", 0, nodes - 1);
  check.reals("_entries", {kAny, kAny}, kFinite);
  ModelCheck::require(FeatureTree::is_sound(check.attributes), "_nodes");
}

void kernel_density(const ModelCheck& check) {
  const int rows = measurable_rows(check, "_X");
  check.number("bandwidth_", above(0));
  const Matrix& weights = check.reals("_weights", {kAny}, between(0, kMaxMagnitude));
  ModelCheck::require(
      weights.empty() || (weights.rows == rows && std::ranges::max(weights.data) > 0), "_weights");
}

void mixture(const ModelCheck& check) {
  const int k = check.rows("means_");
  const int d = check.columns;
  const Value& type = check.parameter("covariance_type");
  std::vector<int> shape{k, d, d};
  if (type.is("tied")) shape = {d, d};
  if (type.is("diag")) shape = {k, d};
  if (type.is("spherical")) shape = {k};
  check.reals("covariances_", shape, kFinite);
  check.reals("precisions_cholesky_", shape, kFinite);
  check.reals("weights_", {k}, between(0, 1.01));
  check.reals("_sizes", {k}, at_least(0));
  check.reals("_log_peaks", {k}, {.open_low = false});
  check.number("lower_bound_", {.open_low = false});
}

void neighbours(const ModelCheck& check) {
  measurable_rows(check, "_X");
}

void neighbour_vote(const ModelCheck& check) {
  check.integers("_y", measurable_rows(check, "_X"), 0, check.classes(1) - 1);
}

void logistic(const ModelCheck& check) {
  const int classes = check.classes(2);
  const int rows = classes == 2 ? 1 : classes;
  check.reals("coef_", {rows, check.columns}, kFinite);
  check.reals("intercept_", {rows}, kFinite);
}

int axes(const ModelCheck& check) {
  const int k = check.reals("components_", {kAny, check.columns}, kUnit).rows;
  ModelCheck::require(k >= 1 && k <= check.columns, "components_");
  check.reals("mean_", {check.columns});
  return k;
}

void pca(const ModelCheck& check) {
  const int k = axes(check);
  check.integer("n_components_", k, k);
  check.reals("explained_variance_", {k}, kSquares);
  check.number("noise_variance_", kSquares);
}

void incremental_pca(const ModelCheck& check) {
  pca(check);
  check.reals("var_", {check.columns}, kSquares);
  check.number("n_samples_seen_", kRowCounts);
}

void projection(const ModelCheck& check) {
  const int k = check.rows("components_");
  if (check.attribute("inverse_components_").is_none()) return;
  check.reals("inverse_components_", {check.columns, k}, kFinite);
}

void discriminant(const ModelCheck& check) {
  const int classes = check.classes(2);
  const int directions = check.reals("scalings_", {check.columns, kAny}, kFinite).cols;
  const int kept = check.reals("explained_variance_ratio_", {kAny}).rows;
  ModelCheck::require(kept >= 1 && kept <= directions, "explained_variance_ratio_");
  check.reals("xbar_", {check.columns});
  check.reals("priors_", {classes}, between(0, 1.01));
  check.reals("_places", {classes, directions}, kFinite);
}

const Matrix& embedding(const ModelCheck& check) {
  const int rows = measurable_rows(check, "_X");
  ModelCheck::require(check.parameter("n_neighbors").number() < rows, "n_neighbors");
  return check.reals("embedding_", {rows, kAny}, kFinite);
}

void isomap(const ModelCheck& check) {
  const Matrix& places = embedding(check);
  check.reals("dist_matrix_", {places.rows, places.rows}, at_least(0));
  check.reals("_eigenvalues", {places.cols}, kFinite);
  check.reals("_mean_squares", {places.rows}, kFinite);
}

void umap(const ModelCheck& check) {
  const int rows = measurable_rows(check, "_X");
  check.integer("_n_neighbors", 2, rows);
  // New points descend in float32.
  const Matrix& places = check.reals("embedding_", {rows, kAny}, between(-1e30, 1e30));
  ModelCheck::require(places.cols >= 1, "embedding_");
}

void isolation_forest(const ModelCheck& check) {
  check.integer("max_samples_", 1, kMaxCells);
  // A node is its cut, its column and its left child, which for a leaf is itself.
  const Matrix& nodes = check.reals("_nodes", {kAny, 3});
  for (int i = 0; i < nodes.rows; ++i) {
    const bool leads_on = nodes(i, 2) == i || is_place(nodes(i, 2), i + 1, nodes.rows - 1);
    ModelCheck::require(leads_on && is_place(nodes(i, 1), 0, check.columns), "_nodes");
  }
  ModelCheck::require(!check.integers("_roots", kAny, 0, nodes.rows - 1).empty(), "_roots");
}

void local_outlier_factor(const ModelCheck& check) {
  const int rows = measurable_rows(check, "_X");
  check.integer("n_neighbors_", 1, rows - 1);
  if (!check.attributes.has("_radii") && !check.parameter("novelty").flag()) return;
  for (const char* name : {"_radii", "_densities"}) check.reals(name, {rows}, at_least(0));
}

void one_class_svm(const ModelCheck& check) {
  check.reals("dual_coef_", {1, check.rows("support_vectors_")});
  check.number("_gamma", at_least(0));
}

void scatter(const ModelCheck& check) {
  check.reals("location_", {check.columns});
  check.reals("covariance_", {check.columns, check.columns}, between(-1e230, 1e230));
}

}  // namespace

ModelRule rule_for(std::string_view class_name) {
  static constexpr std::pair<std::string_view, ModelRule> kRules[] = {
      {"StandardScaler", standard_scaler},
      {"MinMaxScaler", min_max_scaler},
      {"RobustScaler", scaling},
      {"KMeans", centres},
      {"KMedoids", centres},
      {"FuzzyCMeans", centres},
      {"MeanShift", centres},
      {"MiniBatchKMeans", mini_batch},
      {"BisectingKMeans", bisecting},
      {"AffinityPropagation", exemplars},
      {"HDBSCAN", spanning_tree},
      {"Birch", birch},
      {"KernelDensity", kernel_density},
      {"GaussianMixture", mixture},
      {"BayesianGaussianMixture", mixture},
      {"MixtureDensityDetector", mixture},
      {"NearestNeighbors", neighbours},
      {"KNeighborsClassifier", neighbour_vote},
      {"LogisticRegression", logistic},
      {"PCA", pca},
      {"IncrementalPCA", incremental_pca},
      {"PCAReconstructionDetector", [](const ModelCheck& check) { axes(check); }},
      {"GaussianRandomProjection", projection},
      {"SparseRandomProjection", projection},
      {"LinearDiscriminantAnalysis", discriminant},
      {"Isomap", isomap},
      {"LocallyLinearEmbedding", [](const ModelCheck& check) { embedding(check); }},
      {"UMAP", umap},
      {"IsolationForest", isolation_forest},
      {"LocalOutlierFactor", local_outlier_factor},
      {"OneClassSVM", one_class_svm},
      {"MinCovDet", scatter},
      {"EllipticEnvelope", scatter}};
  for (const auto& [name, rule] : kRules) {
    if (name == class_name) return rule;
  }
  return nullptr;
}

}  // namespace cp::inline engine
