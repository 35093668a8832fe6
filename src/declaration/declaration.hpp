#pragma once

#include <any>
#include <memory>
#include <string>
#include <vector>

#include "core/message.hpp"
#include "core/parameter.hpp"
#include "core/run.hpp"
#include "core/story.hpp"

// Validation, controls, attributes, the JavaScript classes and their types all derive from these.
// `arguments` holds every declared name, checked and with defaults filled in.
namespace cp {

/// The outcome of a fit. Methods need nothing but `attributes`, which is plain data, so a model
/// can be fitted in a worker and used on the page.
struct Model {
  /// The declared outputs. Names that start with an underscore are private state.
  Record attributes;
  std::vector<Message> warnings;
  /// Whether anyone will ask for steps. It decides what trace is kept, never the arithmetic.
  bool watched = false;
  /// Set by a watched fit.
  std::unique_ptr<Story> story;
  /// What methods derive from the attributes and want to keep, such as a search tree.
  std::any cache;
};

/// A fitted attribute. Types are TypeScript: `number`, `Int32Array`, `Float64Array`, `Tensor`, ...
struct Output {
  std::string name;
  std::string type;
};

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
  Value (*call)(const Record& arguments, Model& model) = nullptr;
  /// Whether it changes the attributes, as `partial_fit` does. It may then be called before `fit`,
  /// and JavaScript returns the estimator.
  bool updates = false;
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
  Run (*fit)(const Record& arguments, Model& model) = nullptr;
  /// The most rows that fit in `kMemoryBudget` with these parameters.
  int (*max_rows)(const Record& arguments, int columns) = nullptr;
  /// Playground defaults that depend on the data or on other parameters, for names not in `chosen`.
  /// Runs on every edit, so it takes a few milliseconds at any size. May be null.
  Record (*suggest)(const Record& arguments, const Record& chosen) = nullptr;
};

struct Function {
  /// `spec.parameters` are its options. One with an `id` is a data set of the playground, and
  /// returns `{X, y}`.
  Spec spec;
  Parameters inputs;
  std::string returns;
  Value (*call)(const Record& arguments) = nullptr;
};

struct Catalogue {
  std::vector<Estimator> estimators;
  std::vector<Function> functions;
};

/// Bytes that one fit may use.
inline constexpr double kMemoryBudget = 1.5e9;

}  // namespace cp
