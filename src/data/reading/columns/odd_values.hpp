#pragma once

#include <utility>
#include <vector>

// Values that stand apart from the rest of their column. NaN is no value.
namespace cp {

/// The middle one of the values, of which there are some.
double median_of(const std::vector<double>& values);

/// The lowest and highest values that are not wild. A wild one lies further outside the middle 98%
/// of its column than five times their range, so that a few flatten all the rest when it is scaled.
std::pair<double, double> tame_range(const std::vector<double>& values);

/// The values that stand for none: all nines, such as -999, 99.9 or 999999, and far from every
/// other value or alone in being negative. A short one, which may well be real, must occur twice.
std::vector<double> find_missing_codes(const std::vector<double>& values);

}  // namespace cp
