#include "analysis/describing/wording.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>

#include "protocol/column_words.hpp"
#include "protocol/years.hpp"
#include "texts/numbers.hpp"

namespace cp::inline analysis {
namespace {

constexpr int kMostDecimals = 9;
/// Among more means than these, some are close by chance.
constexpr int kMostToldApart = 12;

int magnitude(double x) {
  return static_cast<int>(std::floor(std::log10(x)));
}

bool some_read_alike(const std::vector<double>& means, int decimals, double least_difference) {
  for (int i = 0; i < count(means); ++i) {
    for (int j = 0; j < i; ++j) {
      if (std::abs(means[i] - means[j]) > least_difference &&
          with_decimals(means[i], decimals) == with_decimals(means[j], decimals))
        return true;
    }
  }
  return false;
}

int telling_decimals(const std::vector<double>& means, double deviation) {
  double low = INFINITY;
  double high = -INFINITY;
  for (const double mean : means) low = std::fmin(low, mean), high = std::fmax(high, mean);
  // Means that are next to nothing beside the deviation, as after centring, are not blown up.
  const double largest = std::max({-low, high, deviation / 10});
  if (!(largest > 0) || std::isinf(largest)) return 0;
  int decimals = std::max(0, 2 - magnitude(largest));
  // The smallest keeps two digits, if that takes at most two more.
  if (low > 0)
    decimals = std::clamp(1 - magnitude(low), decimals, std::max(4 - magnitude(largest), 0));
  if (!(deviation > 0) || std::isinf(deviation)) return decimals;
  const double least_difference = deviation / 1000;
  if (high - low > least_difference)
    decimals = std::max(decimals, 1 - magnitude(std::max(high - low, deviation)));
  while (count(means) <= kMostToldApart && decimals < -magnitude(least_difference) &&
         some_read_alike(means, decimals, least_difference))
    ++decimals;
  return decimals;
}

/// A date that was not understood, such as a bare year, has the number that its cell spells.
bool counts_days(const OwnColumn& column) {
  for (int row = 0; row < count(column.codes); ++row) {
    if (std::isnan(column.numbers[row])) continue;
    const std::string cell(column.text(column.codes[row]));
    char* end = nullptr;
    return std::strtod(cell.c_str(), &end) != column.numbers[row] || *end != '\0';
  }
  return false;
}

}  // namespace

std::string with_decimals(double x, int decimals) {
  char printed[48];
  if (x != 0 && (std::abs(x) >= 1e15 || decimals > kMostDecimals)) {
    const int digits = decimals > kMostDecimals ? decimals + magnitude(std::abs(x)) : 5;
    std::snprintf(printed, sizeof printed, "%.*g", std::clamp(digits + 1, 1, 17), x);
    return printed;
  }
  std::snprintf(printed, sizeof printed, "%.*f", decimals > kMostDecimals ? 0 : decimals,
                std::abs(x));
  const std::string text = printed;
  const bool negative = x < 0 && text.find_first_not_of("0.") != std::string::npos;
  return with_thousands(negative ? '-' + text : text);
}

std::vector<std::string> mean_texts(const Texts& texts, const OwnColumn& column,
                                    std::vector<double> means, double deviation) {
  constexpr double kMillion = 1e6;
  const double overall = std::abs(means.back());
  const bool in_millions = column.kind != Column::Kind::date && overall >= kMillion &&
                           overall < 1e15 && deviation >= kMillion;
  const double unit = in_millions ? kMillion : 1;
  for (double& mean : means) mean /= unit;
  const int decimals = telling_decimals(means, deviation / unit);
  std::vector<std::string> written(means.size());
  for (int i = 0; i < count(means); ++i) {
    written[i] = number_text(column, means[i], decimals);
    if (in_millions && !std::isnan(means[i]))
      written[i] = texts.plain({"cards.millions", {{"value", written[i]}}});
  }
  return written;
}

std::string number_text(const OwnColumn& column, double x, int decimals) {
  if (std::isnan(x)) return "–";
  std::string text = with_decimals(x, decimals);
  if (column.kind != Column::Kind::date) return text;
  if (counts_days(column) && std::abs(x) < 3e6) return date_text(x, decimals > 0);
  std::erase(text, ',');
  return text;
}

std::string percent_text(double share) {
  const long percent = std::lround(100 * share);
  if (percent == 0 && share > 0) return "<1%";
  return percent == 100 && share < 1 ? ">99%" : std::to_string(percent) + '%';
}

std::string short_title(const Texts& texts, const OwnColumn& column) {
  constexpr std::size_t kLongestUnit = 10;
  const std::string title = column_title(texts, column);
  const std::size_t bracket = title.find_last_of("([");
  const bool has_unit = bracket != std::string::npos && bracket > 1 && title[bracket - 1] == ' ' &&
                        (title.back() == ')' || title.back() == ']') &&
                        title.size() - bracket <= kLongestUnit;
  return has_unit ? title.substr(0, bracket - 1) : title;
}

}  // namespace cp::inline analysis
