// Why each of scikit-learn's tests that fails does so: words of docs/differences.md, then the tests.
// A name stands for all its parameters, unless it lists those that matter.
export const KNOWN_FAILURES = {
  'there are no missing values': `
    test_outlier_data test_dbscan_clustering_outlier_data test_hdbscan_usable_inputs[X0]
    test_pairwise_distances_for_dense_data`,
  'It is never changed or given back': `
    test_affinity_propagation_no_copy test_pairwise_precomputed test_pairwise_distances_chunked`,
  'Results are plain numbers, float64 or int32': 'test_estimate_bandwidth_1sample test_64bit',
  'Assigning to a fitted attribute changes nothing':
    'test_affinity_propagation_convergence_warning_dense_sparse',
  'Nothing is printed': `
    test_kmeans_verbose test_minibatch_declared_convergence test_verbose
    test_n_iter_without_progress test_accessible_kl_divergence`,
  'no warning of data that is read as booleans':
    'test_warn_if_metric_bool_data_no_bool test_pairwise_boolean_distance',
  'of a `p` or an `init_size` that is overridden': `
    test_dbscan_metric_params test_metric_params_interface
    test_minibatch_kmeans_warning_init_size`,
  'of `elkan` with one cluster': 'test_warning_elkan_1_cluster',
  'Precomputed distances need a zero diagonal': `
    test_dbscan_input_not_modified test_dbscan_precomputed_metric_with_degenerate_input_arrays
    test_hdbscan_usable_inputs[X1] test_auto_algorithm[precomputed]`,
  'The whole tree and `distances_` are always computed': `
    test_agglomerative_clustering_distances test_compute_full_tree
    test_dist_threshold_invalid_parameters`,
  'With `reg_covar: 0` it is always refused': 'test_gaussian_mixture_setting_best_params',
  'Pieces are a warning only if they outnumber `n_clusters`': 'test_affinities',
  '`fit_transform` always equals `fit` then `transform`':
    'test_pca_explained_variance_empirical[randomized] test_pca_singular_values[randomized]',
  'The descent magnifies rounding': 'test_tsne_with_mahalanobis_distance',
  '`fit_predict` also works with `novelty: true`': `
    test_novelty_errors test_hasattr_prediction
    test_novelty_true_common_tests[check_outliers_fit_predict]`,
  '`radius_neighbors` always sorts': `
    test_radius_neighbors_sort_results test_k_and_radius_neighbors_train_is_not_query
    test_k_and_radius_neighbors_duplicates`,
  'Both trees take cosine and haversine': `
    test_hdbscan_algorithms[cosine|haversine] test_hdbscan_cosine_metric_invalid_algorithm
    test_neighbors_metrics[haversine] test_kde_algorithm_metric_choice[haversine]`,
  '`memory`, `warm_start` but in mixtures': 'test_agglomerative_clustering test_iforest_warm_start',
  'precomputed norms': `
    test_kmeans_plusplus_wrong_params test_kmeans_plusplus_norms
    test_parallel_pairwise_distances_y_norm_squared`,
  '`russellrao`, `matching`, `nan_euclidean`, `wminkowski`': `
    test_hdbscan_algorithms[russellrao|matching|nan_euclidean|wminkowski]
    test_kneighbors_brute_backend[russellrao|nan_euclidean]
    test_radius_neighbors_brute_backend[russellrao|nan_euclidean]
    test_valid_brute_metric_for_auto_algorithm[russellrao|nan_euclidean]
    test_nan_euclidean_support test_nan_euclidean_constant_input_argmin`,
  '`p` below 1': `
    test_neighbors_minkowski_semimetric_algo_warn
    test_nearest_neighbours_works_with_p_less_than_1`,
  'An estimator as `X`, `root_`, `dummy_leaf_`, `estimators_`, `nbrs_`': `
    test_unsupervised_inputs test_n_samples_leaves_roots test_branching_factor test_threshold
    test_recalculate_max_depth test_isomap_clone_bug`,
  '`n_components` of 0': 'test_pca_score3',
  'A radius for each query, `weights: null`':
    'test_radius_neighbors_parallel_array_radius test_KNeighborsClassifier_multioutput',
  '`sparse`, `dtype`, `contingency`':
    'test_contingency_matrix_sparse test_adjusted_mutual_info_score',
};
