#pragma once

#include <vector>

#include "core/value.hpp"

namespace cp::inline declaration {

struct EncodedLabels {
  /// For each entry, its place in `classes`.
  std::vector<int> codes;
  int class_count = 0;
  /// The distinct labels in ascending order: integers, reals, or a list of strings.
  Value classes;

  /// The labels that some codes stand for, of the same type as `classes`.
  Value decode(const std::vector<int>& some_codes) const;
};

/// Numbers the distinct values of a `takes::labels` argument.
EncodedLabels encode_labels(const Value& labels);

}  // namespace cp::inline declaration
