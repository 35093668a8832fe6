#pragma once

#include <vector>

#include "core/matrix.hpp"
#include "core/random.hpp"

// scikit-learn's synthetic data sets. They draw from the random stream in the same order, so the
// same seed gives the same points.
namespace cp::inline data {

struct Dataset {
  Matrix X;
  /// The group that each row was drawn from.
  std::vector<int> y;

  /// Appends a point of the plane.
  void add(double x0, double x1, int group);
};

struct Blobs {
  Matrix centres;
  /// One a centre.
  std::vector<int> sizes;
  std::vector<double> deviations;
};

/// `total` split as evenly as can be; the first parts take the remainder.
std::vector<int> equal_sizes(int total, int parts);

/// Round Gaussian blobs, one after another.
Dataset draw_blobs(const Blobs& blobs, RandomState& random);
/// Evenly spaced points on two interlocking half circles.
Dataset trace_moons(int upper, int lower);
/// Evenly spaced points on the unit circle, and on one of radius `factor`.
Dataset trace_circles(int outer, int inner, double factor);

void shuffle_rows(Dataset& data, RandomState& random);
/// Adds Gaussian noise to every coordinate.
void add_noise(Dataset& data, double deviation, RandomState& random);

}  // namespace cp::inline data
