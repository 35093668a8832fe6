#include "protocol/slider_scale.hpp"

#include <algorithm>
#include <cmath>

#include "core/rounding.hpp"

namespace cp::inline protocol {

double SliderScale::fraction(double value) const {
  if (!(high > low)) return 1;
  value = std::clamp(value, low, high);
  return logarithmic ? std::log(value / low) / std::log(high / low) : (value - low) / (high - low);
}

double SliderScale::value(double fraction) const {
  if (fraction <= 0) return low;
  if (fraction >= 1) return high;
  const double exact =
      logarithmic ? low * std::pow(high / low, fraction) : low + fraction * (high - low);
  if (logarithmic)
    return std::clamp(whole ? round_to_digits(std::round(exact), 2) : round_to_digits(exact, 3),
                      low, high);
  const double unit = whole ? 1 : std::pow(10.0, std::floor(std::log10((high - low) / 100)));
  return std::clamp(round_to_digits(std::round(exact / unit) * unit, 12), low, high);
}

double SliderScale::nudged(double from, int presses) const {
  const double next = value(fraction(from) + presses / 100.0);
  if (!whole || (logarithmic && std::abs(next - from) > std::abs(presses))) return next;
  const double stepped = std::clamp(from + presses, low, high);
  // A logarithmic slider's round numbers are more than one apart.
  return logarithmic && from >= 100 ? value(fraction(from) + presses / 50.0) : stepped;
}

SliderScale slider_scale(const Parameter& parameter, double longest_side) {
  const Control& control = parameter.control;
  SliderScale scale{control.low, control.high, control.logarithmic,
                    parameter.accepts(takes::integer)};
  if (control.unit == Control::Unit::one) return scale;
  const double span = longest_side > 0 ? longest_side : 1;
  const double squared =
      control.unit == Control::Unit::squared_span ? span * span : 1 / (span * span);
  const double unit = control.unit == Control::Unit::span ? span : squared;
  scale.low = round_to_digits(scale.low * unit, 2);
  scale.high = round_to_digits(scale.high * unit, 2);
  return scale;
}

}  // namespace cp::inline protocol
