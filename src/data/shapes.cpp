#include "data/shapes.hpp"

#include <cmath>
#include <numbers>

namespace cp::inline data {
namespace {

using std::numbers::pi;

Dataset shuffled_blobs(Blobs blobs, double spread, RandomState& random) {
  for (double& deviation : blobs.deviations) deviation *= spread;
  Dataset data = draw_blobs(blobs, random);
  shuffle_rows(data, random);
  return data;
}

void add_arc(Dataset& data, int rows, double radius, double from, double to, int group) {
  for (int i = 0; i < rows; ++i) {
    const double angle = std::lerp(from, to, (i + 0.5) / rows);
    data.add(radius * std::cos(angle), radius * std::sin(angle), group);
  }
}

// Each point turns by the golden angle, as in a sunflower, which fills the disc evenly.
void add_disc(Dataset& data, int rows, double x, double y, double radius, int group) {
  for (int i = 0; i < rows; ++i) {
    const double distance = radius * std::sqrt((i + 0.5) / rows);
    const double angle = 2 * pi * std::numbers::phi * i;
    data.add(x + distance * std::cos(angle), y + distance * std::sin(angle), group);
  }
}

}  // namespace

Dataset draw_shoppers(int rows, double spread, RandomState& random) {
  const Matrix centres(3, 2, {6, 9, 13, 20, 21, 8});
  Dataset data = shuffled_blobs({centres, equal_sizes(rows, 3), {2.2, 2.4, 2.4}}, spread, random);
  for (double& amount : data.X.data) amount = std::abs(amount);
  return data;
}

Dataset draw_five_blobs(int rows, double spread, RandomState& random) {
  const Matrix centres(5, 2, {0.2, 2.3, -1.5, 2.3, -2.8, 1.8, -2.8, 2.8, -2.8, 1.3});
  return shuffled_blobs({centres, equal_sizes(rows, 5), {0.4, 0.3, 0.1, 0.1, 0.1}}, spread, random);
}

Dataset draw_stretched(int rows, double spread, RandomState& random) {
  const Matrix centres(3, 2, {-0.2, -7, 0.3, 0, -0.1, 7});
  Dataset data = shuffled_blobs({centres, equal_sizes(rows, 3), {1, 1, 1}}, spread, random);
  for (int i = 0; i < rows; ++i) {
    const double along = 1.8 * data.X(i, 0);
    const double across = 0.25 * data.X(i, 1);
    data.X(i, 0) = 0.8 * along - 0.6 * across;
    data.X(i, 1) = 0.6 * along + 0.8 * across;
  }
  return data;
}

Dataset draw_unequal(int rows, double spread, RandomState& random) {
  const Matrix centres(3, 2, {-2, 0, 3.2, 1.5, 3.4, -1.3});
  const int middle = rows / 4;
  const int small = rows / 10;
  return shuffled_blobs({centres, {rows - middle - small, middle, small}, {1.4, 0.25, 0.45}},
                        spread, random);
}

Dataset draw_spirals(int rows, int arms, double noise, RandomState& random) {
  constexpr double kInnerRadius = 0.15;
  const std::vector<int> sizes = equal_sizes(rows, arms);
  // More arms turn less, so that the gap between neighbouring arms stays the same.
  const double sweep = 6 * pi / arms;
  Dataset data;
  for (int arm = 0; arm < arms; ++arm) {
    for (int i = 0; i < sizes[arm]; ++i) {
      // The length of an arm grows with the square of its radius.
      const double radius =
          std::sqrt(std::lerp(kInnerRadius * kInnerRadius, 1., (i + 0.5) / sizes[arm]));
      const double angle = sweep * radius + 2 * pi * arm / arms;
      data.add(radius * std::cos(angle), radius * std::sin(angle), arm);
    }
  }
  shuffle_rows(data, random);
  add_noise(data, noise, random);
  return data;
}

Dataset draw_smiley(int rows, double noise, RandomState& random) {
  const int eye = rows / 10;
  const int mouth = rows / 5;
  Dataset data;
  add_arc(data, rows - 2 * eye - mouth, 1, 0, 2 * pi, 0);
  add_disc(data, eye, -0.35, 0.3, 0.12, 1);
  add_disc(data, eye, 0.35, 0.3, 0.12, 2);
  add_arc(data, mouth, 0.58, 1.14 * pi, 1.86 * pi, 3);
  shuffle_rows(data, random);
  add_noise(data, noise, random);
  return data;
}

Dataset draw_uniform(int rows, RandomState& random) {
  Dataset data{Matrix(rows, 2), std::vector<int>(rows)};
  for (double& x : data.X.data) x = random.random_sample();
  return data;
}

}  // namespace cp::inline data
