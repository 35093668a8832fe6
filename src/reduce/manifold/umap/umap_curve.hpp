#pragma once

namespace cp::inline reduce {

/// Two points of the layout that lie d apart are as close as 1 / (1 + a d^(2b)).
struct Curve {
  double a = 1;
  double b = 1;
};

/// The curve that is nearest, by least squares, to one that is 1 up to `min_dist` and then falls by
/// a factor of e for each `spread`. `min_dist` is at most `spread`.
Curve fit_curve(double min_dist, double spread);

}  // namespace cp::inline reduce
