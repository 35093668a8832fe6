#pragma once

namespace cp {

/// `x` rounded to some significant digits, for suggested values that read well.
double round_to_digits(double x, int digits);

}  // namespace cp
