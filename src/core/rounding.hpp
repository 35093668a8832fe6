#pragma once

namespace cp {

/// `x` rounded to some significant digits, for suggested values that read well.
double round_to_digits(double x, int digits);

/// 0 if `x` is no more than the rounding error of sums of numbers as large as `scale`; otherwise
/// `x`. For sentences, where 1.11e-15 would read as a finding.
double without_noise(double x, double scale);

}  // namespace cp
