#pragma once

// Products of runs of `size` adjacent numbers.
namespace cp::inline linalg {

double dot(const double* a, const double* b, int size);
/// `to += factor * from`.
void add_scaled(double* to, double factor, const double* from, int size);
void subtract(const double* a, const double* b, double* difference, int size);
/// Scales `a` to length 1, unless it is zero, and returns the length that it had.
double normalise(double* a, int size);

}  // namespace cp::inline linalg
