#include "linalg/eigen/tridiagonal.hpp"

#include <algorithm>
#include <cmath>

#include "linalg/vectors.hpp"

namespace cp::inline linalg {

double scale_to_unit(Matrix& A) {
  double scale = 0;
  for (const double entry : A.data) scale = std::max(scale, std::abs(entry));
  if (scale > 0) {
    for (double& entry : A.data) entry /= scale;
  }
  return scale;
}

void mirror_column(Matrix& A, int j, double* diagonal, double* subdiagonal) {
  diagonal[j] = A(j, j);
  const int rest = j + 1;
  const int size = A.rows - rest;
  if (size == 0) return;
  double* normal = A.row(j) + rest;
  const double length = std::sqrt(dot(normal, normal, size));
  subdiagonal[j] = -std::copysign(length, normal[0]);
  if (length < kNegligibleEntry) {
    std::fill_n(normal, size, 0);
    return;
  }
  normal[0] -= subdiagonal[j];
  normalise(normal, size);
  std::vector<double> image(size);
  for (int i = 0; i < size; ++i) image[i] = dot(A.row(rest + i) + rest, normal, size);
  add_scaled(image.data(), -dot(normal, image.data(), size), normal, size);
  for (int i = 0; i < size; ++i) {
    add_scaled(A.row(rest + i) + rest, -2 * normal[i], image.data(), size);
    add_scaled(A.row(rest + i) + rest, -2 * image[i], normal, size);
  }
}

void reflect_back(const Matrix& mirrors, double* vector) {
  for (int rest = mirrors.rows - 1; rest > 0; --rest) {
    const double* normal = mirrors.row(rest - 1) + rest;
    const int size = mirrors.rows - rest;
    add_scaled(vector + rest, -2 * dot(normal, vector + rest, size), normal, size);
  }
}

}  // namespace cp::inline linalg
