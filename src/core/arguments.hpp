#pragma once

#include <string_view>
#include <vector>

#include "core/random.hpp"
#include "core/value.hpp"

// Reads the arguments that many algorithms share, and checks what depends on two of them.
namespace cp {

/// The stream that `random_state` names; a fresh one for none.
RandomState random_state(const Record& arguments);

/// `sample_weight`, checked to have an entry a row; empty if none was given.
std::vector<double> sample_weights(const Record& arguments, int rows);

/// Refuses an array whose shape is not `expected`.
void require_shape(const Record& arguments, std::string_view name,
                   const std::vector<int>& expected);

/// Refuses a count, such as `n_clusters`, that is above the number of rows.
void require_at_most_rows(const Record& arguments, std::string_view name, int rows);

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

/// `x` rounded to some significant digits, for suggested values that read well.
double round_to_digits(double x, int digits);

}  // namespace cp
