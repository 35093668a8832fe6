#pragma once

#include <string>
#include <vector>

#include "core/parameter.hpp"
#include "core/run.hpp"
#include "declaration/arguments.hpp"
#include "declaration/model.hpp"

// Validation, controls, attributes, the JavaScript classes and their types all derive from these.
namespace cp::inline declaration {

/// Positional `inputs`, then one object of `options`.
struct Signature {
  Parameters inputs;
  Parameters options;
  std::string returns;
};

struct Method {
  std::string name;
  Signature signature;
  /// `arguments` includes the constructor's. Its `X` has as many columns as the fitted one.
  Value (*call)(const Arguments& arguments, Model& model) = nullptr;
  /// Whether it changes the attributes, as `partial_fit` does. It may then be called before `fit`,
  /// and JavaScript returns the estimator.
  bool updates = false;
};

/// The number that a fit drives down, which is its `inertia_`.
struct Objective {
  /// The key of its name, and of its figure in the story's frames. Empty if there is none.
  std::string figure;
  /// Whether fitting costs a distance for each pair of rows, so that sweeps must take few.
  bool pairwise = false;
};

/// What analyses can ask of a fit beyond its outputs and methods; combine them with `|`.
namespace has {
/// The options and the steps of Lloyd's k-means.
inline constexpr unsigned lloyd_rounds = 1;
/// It is k-means on a batch of rows at a time.
inline constexpr unsigned batches = 2;
/// A watched fit leaves a `SelectedTree` in the cache.
inline constexpr unsigned condensed_tree = 4;
/// It adds up a kernel on each row, with `KernelDensityOptions`.
inline constexpr unsigned kernels = 8;
/// Core, border and noise points, with `DbscanOptions`.
inline constexpr unsigned core_points = 16;
/// It merges clusters by a `LinkageChoice`.
inline constexpr unsigned linkage = 32;
}  // namespace has

/// How a Python script repeats a call.
struct ScikitLearn {
  /// Its module under `sklearn`; empty if scikit-learn lacks it.
  std::string module;
  /// The key of a note on why scikit-learn's result may differ.
  std::string caveat;
  /// What only this library takes: one value of a parameter, or with none, any but its default.
  Record extensions;
  /// Arguments without which scikit-learn warns.
  Record spelt_out;
  /// Whether the Minkowski metric's `p` goes inside `metric_params`.
  bool wraps_p = false;
};

struct Estimator {
  Spec spec;
  /// The arguments of `fit`.
  Signature fit_signature{{samples_input()}};
  /// `n_features_in_` is added for all. `fit_predict` exists if there is `labels_` or `predict`,
  /// and `fit_transform` if there is `embedding_` or `transform`.
  std::vector<Output> outputs;
  std::vector<Method> methods;
  /// `X` has at least one row and one column, and no more rows than `max_rows`.
  Run (*fit)(const Arguments& arguments, Model& model) = nullptr;
  /// The most rows that fit in `kMemoryBudget` with these parameters.
  int (*max_rows)(const Arguments& arguments, int columns) = nullptr;
  /// Playground defaults that depend on the data or on other parameters, for names not in `chosen`.
  /// Runs on every edit, so it takes a few milliseconds at any size. May be null.
  Record (*suggest)(const Arguments& arguments, const Record& chosen) = nullptr;
  Objective objective;
  unsigned capabilities = 0;
  ScikitLearn sklearn;

  bool offers(unsigned capability) const { return (capabilities & capability) != 0; }
};

struct Function {
  /// `spec.parameters` are its options. One with an `id` is a data set of the playground, and
  /// returns `{X, y}`.
  Spec spec;
  Parameters inputs;
  std::string returns;
  Value (*call)(const Arguments& arguments) = nullptr;
  ScikitLearn sklearn;
};

struct Catalogue {
  std::vector<Estimator> estimators;
  std::vector<Function> functions;

  void add(Estimator estimator) { estimators.push_back(std::move(estimator)); }
  void add(Function function) { functions.push_back(std::move(function)); }
};

/// Bytes that one fit may use.
inline constexpr double kMemoryBudget = 1.5e9;

}  // namespace cp::inline declaration
