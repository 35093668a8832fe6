#include "data/reading/columns/odd_values.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <numeric>

#include "core/matrix.hpp"

namespace cp {
namespace {

constexpr double kAny = std::numeric_limits<double>::infinity();

std::vector<double> numbers_of(std::vector<double> values) {
  std::erase_if(values, [](double x) { return std::isnan(x); });
  return values;
}

double at_rank(std::vector<double>& numbers, int rank) {
  std::ranges::nth_element(numbers, numbers.begin() + rank);
  return numbers[rank];
}

/// How many digits it has if all are nines, or else 0.
int nines_in(double value) {
  const double size = std::abs(value);
  double power = 10;
  int nines = 1;
  for (; power < size && nines < 12; ++nines) power *= 10;
  const double short_of = power - size;
  if (short_of > 1) return 0;
  for (const double gap : {1.0, 0.1, 0.01, 0.001}) {
    if (std::abs(short_of - gap) < 1e-7) return nines;
    ++nines;
  }
  return 0;
}

}  // namespace

double median_of(const std::vector<double>& values) {
  std::vector<double> numbers = numbers_of(values);
  const double lower = at_rank(numbers, (count(numbers) - 1) / 2);
  return std::midpoint(lower, at_rank(numbers, count(numbers) / 2));
}

std::pair<double, double> tame_range(const std::vector<double>& values) {
  std::vector<double> numbers = numbers_of(values);
  if (count(numbers) < 20) return {-kAny, kAny};
  const int tail = (count(numbers) + 99) / 100;
  const double low = at_rank(numbers, tail);
  const double high = at_rank(numbers, count(numbers) - 1 - tail);
  // Where nearly all are the same, the others are what the column is there to tell.
  const double reach = high > low ? 5 * (high - low) : kAny;
  return {low - reach, high + reach};
}

std::vector<double> find_missing_codes(const std::vector<double>& values) {
  std::map<double, int> suspects;
  double low = kAny;
  double high = -kAny;
  int others = 0;
  for (const double value : values) {
    if (std::isnan(value)) continue;
    if ((value <= -9 || value >= 99) && nines_in(value) > 0) {
      ++suspects[value];
    } else {
      low = std::min(low, value);
      high = std::max(high, value);
      ++others;
    }
  }
  std::vector<double> codes;
  for (const auto& [value, times] : suspects) {
    const double gap = std::max(low - value, value - high);
    const bool far = high > low && gap > 3 * (high - low);
    const bool only_negative = value < 0 && low >= 0 && (value <= -99 || gap > high - low);
    const bool is_long = nines_in(value) >= (value < 0 ? 3 : 4);
    const bool likely = is_long || (others >= 5 && (times > 1 || (value < 0 && others >= 10)));
    if (others > 1 && likely && (far || only_negative)) codes.push_back(value);
  }
  return codes;
}

}  // namespace cp
