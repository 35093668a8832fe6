#include "data/generators.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include "core/pick.hpp"

namespace cp::inline data {

void Dataset::add(double x0, double x1, int group) {
  const double point[] = {x0, x1};
  X.cols = 2;
  X.append_row(point);
  y.push_back(group);
}

std::vector<int> equal_sizes(int total, int parts) {
  std::vector<int> sizes(parts, total / parts);
  for (int i = 0; i < total % parts; ++i) ++sizes[i];
  return sizes;
}

Dataset draw_blobs(const Blobs& blobs, RandomState& random) {
  const int rows = std::accumulate(blobs.sizes.begin(), blobs.sizes.end(), 0);
  Dataset data{Matrix(rows, blobs.centres.cols), std::vector<int>(rows)};
  int row = 0;
  for (int blob = 0; blob < blobs.centres.rows; ++blob) {
    for (const int end = row + blobs.sizes[blob]; row < end; ++row) {
      data.y[row] = blob;
      for (int j = 0; j < data.X.cols; ++j) {
        data.X(row, j) = random.normal(blobs.centres(blob, j), blobs.deviations[blob]);
      }
    }
  }
  return data;
}

Dataset trace_moons(int upper, int lower) {
  const auto angle = [](int i, int n) { return i * (std::numbers::pi / std::max(n - 1, 1)); };
  Dataset data;
  for (int i = 0; i < upper; ++i) data.add(std::cos(angle(i, upper)), std::sin(angle(i, upper)), 0);
  for (int i = 0; i < lower; ++i) {
    data.add(1 - std::cos(angle(i, lower)), 1 - std::sin(angle(i, lower)) - 0.5, 1);
  }
  return data;
}

Dataset trace_circles(int outer, int inner, double factor) {
  Dataset data;
  const auto trace = [&data](int n, double radius, int group) {
    for (int i = 0; i < n; ++i) {
      const double angle = i * (2 * std::numbers::pi / n);
      data.add(std::cos(angle) * radius, std::sin(angle) * radius, group);
    }
  };
  trace(outer, 1, 0);
  trace(inner, factor, 1);
  return data;
}

void shuffle_rows(Dataset& data, RandomState& random) {
  const std::vector<int> order = random.permutation(data.X.rows);
  data = {take_rows(data.X, order), pick(data.y, order)};
}

void add_noise(Dataset& data, double deviation, RandomState& random) {
  for (double& x : data.X.data) x += random.normal(0, deviation);
}

}  // namespace cp::inline data
