#pragma once

#include <string_view>
#include <vector>

#include "core/validate.hpp"
#include "declaration/declaration.hpp"

// Methods trust their model's attributes. Those that come from stored text are checked here first,
// so that no damage can make a method read out of bounds or run for ever.
namespace cp::inline engine {

/// Throws `Error`, naming the first attribute that no fit with these parameters could have given.
void check_stored_model(const Estimator& estimator, const Record& parameters,
                        const Record& attributes);

/// Reads attributes, and refuses one that has the wrong kind, shape or range.
class ModelCheck {
 public:
  /// A side of any length.
  static constexpr int kAny = -1;
  /// Inputs, with room for their differences.
  static constexpr Range kCoordinates = between(-4 * kMaxMagnitude, 4 * kMaxMagnitude);
  static constexpr Range kFinite = {};

  ModelCheck(const Arguments& parameters, const Record& attributes);

  static void require(bool holds, std::string_view name);

  /// For one that has been checked, or whose kind does not matter.
  const Value& attribute(std::string_view name) const { return attributes[name]; }
  const Value& parameter(std::string_view name) const { return parameters[name]; }

  double number(std::string_view name, Range range = kFinite) const;
  int integer(std::string_view name, int low, int high) const;
  const Matrix& reals(std::string_view name, const std::vector<int>& shape,
                      Range range = kCoordinates) const;
  /// A vector.
  const std::vector<int>& integers(std::string_view name, int size, int low, int high) const;
  /// At least `least` rows of the fitted columns. Returns their number.
  int rows(std::string_view name, int least = 1) const;
  /// The length of `classes_`.
  int classes(int least) const;

  const Arguments& parameters;
  const Record& attributes;
  /// `n_features_in_`.
  const int columns;
};

/// Checks all that the methods of one class read.
using ModelRule = void (*)(const ModelCheck& check);

/// Null for a class that has none.
ModelRule rule_for(std::string_view class_name);

}  // namespace cp::inline engine
