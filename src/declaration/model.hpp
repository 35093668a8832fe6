#pragma once

#include <any>
#include <list>
#include <memory>
#include <string>
#include <type_traits>
#include <vector>

#include "core/message.hpp"
#include "core/story.hpp"

namespace cp::inline declaration {

/// A fitted attribute, as users see it. Types are TypeScript: `number`, `Int32Array`, `Tensor`, ...
struct Output {
  std::string name;
  std::string type;
};

/// A fitted attribute that is read again after the fit. Its name and type are given once, and serve
/// to declare it, to write it and to read it. Names that start with an underscore are private.
template <class T>
struct Attribute {
  const char* name;

  Field operator()(T value) const { return {name, std::move(value)}; }
  Field operator()(std::shared_ptr<const Matrix> shared) const
    requires std::is_same_v<T, Matrix>
  {
    return {name, std::move(shared)};
  }
  operator Output() const
    requires(!std::is_same_v<T, Value>)
  {
    if (std::is_same_v<T, Matrix>) return {name, "Tensor"};
    if (std::is_same_v<T, std::vector<int>>) return {name, "Int32Array"};
    return {name, std::is_same_v<T, std::vector<double>> ? "Float64Array" : "number"};
  }
};

// Those that several families have, or that analyses look for.
inline constexpr Attribute<int> kColumns{"n_features_in_"};
inline constexpr Attribute<Matrix> kFittedRows{"_X"};
inline constexpr Attribute<std::vector<int>> kLabels{"labels_"};
inline constexpr Attribute<int> kClusterCount{"n_clusters_"};
inline constexpr Attribute<Matrix> kCentres{"cluster_centers_"};
inline constexpr Attribute<Matrix> kMeans{"means_"};
inline constexpr Attribute<double> kInertia{"inertia_"};
inline constexpr Attribute<Value> kClasses{"classes_"};
inline constexpr Attribute<std::vector<double>> kMean{"mean_"};
inline constexpr Attribute<Matrix> kComponents{"components_"};
inline constexpr Attribute<std::vector<double>> kVarianceShares{"explained_variance_ratio_"};
inline constexpr Attribute<Matrix> kEmbedding{"embedding_"};

/// Holds at most one object of each type, so that unrelated owners never meet.
class Cache {
 public:
  /// Null if there is none.
  template <class T>
  T* find() {
    for (std::any& item : items_) {
      if (T* found = std::any_cast<T>(&item)) return found;
    }
    return nullptr;
  }

  /// Takes the place of any earlier one.
  template <class T>
  T& keep(T value) {
    if (T* found = find<T>()) return *found = std::move(value);
    return items_.emplace_back().emplace<T>(std::move(value));
  }

 private:
  std::list<std::any> items_;
};

/// The outcome of a fit. Methods need nothing but `attributes`, which is plain data, so a model
/// can be fitted in a worker and used on the page.
struct Model {
  /// The declared outputs, and private state.
  Record attributes;
  std::vector<Message> warnings;
  /// Whether anyone will ask for steps. It decides what trace is kept, never the arithmetic.
  bool watched = false;
  /// Set by a watched fit.
  std::unique_ptr<Story> story;
  /// What methods and analyses derive from the fit and want to keep, such as a search tree.
  Cache cache;

  template <class T>
  bool has(Attribute<T> attribute) const {
    return !attributes[attribute.name].is_none();
  }

  template <class T>
  void set(Attribute<T> attribute, std::type_identity_t<T> value) {
    attributes.set(attribute.name, std::move(value));
  }

  /// To read one that is absent is a bug, and throws.
  template <class T>
  decltype(auto) operator[](Attribute<T> attribute) const {
    const Value& value = present(attribute.name);
    if constexpr (std::is_same_v<T, Matrix>) {
      return value.matrix();
    } else if constexpr (std::is_same_v<T, std::vector<double>>) {
      return value.reals();
    } else if constexpr (std::is_same_v<T, std::vector<int>>) {
      return value.integers();
    } else if constexpr (std::is_same_v<T, Value>) {
      return value;
    } else {
      return static_cast<T>(value.number());
    }
  }

 private:
  const Value& present(const char* name) const;
};

}  // namespace cp::inline declaration
