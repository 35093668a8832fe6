#include "analysis/describing/summary.hpp"

#include <algorithm>
#include <cmath>

#include "core/pace.hpp"
#include "core/pick.hpp"
#include "core/story.hpp"

namespace cp::inline analysis {
namespace {

constexpr int kMostGroups = 100;
constexpr int kMostCategories = 1000;
constexpr double kShareOfADeviation = 0.4;
constexpr double kUnclusteredWeight = 0.6;

void average(Summary& summary, const Groups& groups) {
  const std::vector<double>& numbers = summary.column->numbers;
  const int all = summary.all();
  // Sums are relative to one of the values, so that a large offset costs no precision.
  const auto first = std::ranges::find_if(numbers, [](double x) { return std::isfinite(x); });
  const double origin = first == numbers.end() ? 0 : *first;
  std::vector<double> sums(all + 1);
  double squares = 0;
  for (int row = 0; row < count(numbers); ++row) {
    const double x = numbers[row] - origin;
    if (!std::isfinite(x)) continue;
    squares += x * x;
    sums[all] += x;
    ++summary.known[all];
    if (const int group = groups.of_row[row]; group >= 0) sums[group] += x, ++summary.known[group];
  }
  for (int group = 0; group <= all; ++group) sums[group] /= summary.known[group];
  summary.deviation =
      std::sqrt(std::max(0.0, squares / summary.known[all] - sums[all] * sums[all]));
  for (double& sum : sums) sum += origin;
  summary.means = std::move(sums);
}

void tally(Summary& summary, const Groups& groups) {
  const std::vector<int>& codes = summary.column->codes;
  summary.counts = Matrix(summary.all() + 1, summary.column->texts());
  for (int row = 0; row < count(codes); ++row) {
    for (const int group : {groups.of_row[row], summary.all()}) {
      if (group >= 0 && codes[row] >= 0)
        ++summary.counts(group, codes[row]), ++summary.known[group];
    }
  }
}

/// What is withheld leaves the whole too, or it could be had by subtracting the other groups.
void withhold(Summary& summary, int least_rows) {
  const int all = summary.all();
  for (int group = 0; group <= all; ++group) {
    if (summary.known[group] >= least_rows) continue;
    const int rows = std::exchange(summary.known[group], 0);
    const int left = group < all ? summary.known[all] -= rows : 0;
    if (summary.is_category()) {
      for (int code = 0; code < summary.counts.cols; ++code)
        summary.counts(all, code) -= summary.counts(group, code);
      continue;
    }
    if (rows > 0 && left > 0)
      summary.means[all] += (summary.means[all] - summary.means[group]) * rows / left;
    summary.means[group] = NAN;
  }
  for (double& rows : summary.counts.data) rows = rows < least_rows ? 0 : rows;
}

}  // namespace

Groups groups_of_labels(std::span<const int> labels) {
  std::vector<double> sizes;
  int noise = 0;
  for (const int label : labels) {
    if (label >= count(sizes)) sizes.resize(label + 1);
    if (label >= 0) ++sizes[label];
    if (label == kNoise) ++noise;
  }
  Groups groups;
  groups.clusters = count(sizes) - static_cast<int>(std::ranges::count(sizes, 0));
  groups.labels = heaviest(sizes, std::min(groups.clusters, kMostGroups));
  std::ranges::sort(groups.labels);
  std::vector<int> group_of(sizes.size(), -1);
  for (const int label : groups.labels) {
    group_of[label] = count(groups.sizes);
    groups.sizes.push_back(static_cast<int>(sizes[label]));
  }
  if (noise > 0) groups.labels.push_back(kNoise), groups.sizes.push_back(noise);
  groups.of_row.assign(labels.size(), -1);
  for (int row = 0; row < count(labels); ++row) {
    if (labels[row] >= 0) groups.of_row[row] = group_of[labels[row]];
    if (labels[row] == kNoise) groups.of_row[row] = groups.size() - 1;
  }
  return groups;
}

Groups group_of_rows(std::span<const int> chosen, int rows) {
  Groups groups{.of_row = std::vector<int>(rows, -1), .labels = {kNoise}, .sizes = {0}};
  for (const int row : chosen) {
    if (row >= 0 && row < rows && std::exchange(groups.of_row[row], 0) < 0) ++groups.sizes[0];
  }
  return groups;
}

double Summary::score(int group) const {
  return known[group] > 0 && deviation > 0 ? (means[group] - means[all()]) / deviation : 0;
}

double Summary::score(int group, int code) const {
  return known[group] > 0 ? (share(group, code) - share(all(), code)) / kShareOfADeviation : 0;
}

int Summary::favourite(int group) const {
  int best = 0;
  for (int code = 1; code < counts.cols; ++code)
    best = score(group, code) > score(group, best) ? code : best;
  return best;
}

double Summary::weight(int group, const Groups& groups) const {
  const double apart = std::abs(is_category() ? score(group, favourite(group)) : score(group));
  return apart * known[group] / std::max(groups.sizes[group], 1) *
         (column->feature ? 1 : kUnclusteredWeight);
}

Run summarise(const OwnColumns& columns, const Groups& groups, int least_rows,
              Summaries& summaries) {
  Pace pace;
  for (const OwnColumn& column : columns) {
    Summary summary{&column, std::vector<int>(groups.size() + 1)};
    if (summary.is_category()) {
      if (column.codes.size() != groups.of_row.size() || column.texts() > kMostCategories) continue;
      tally(summary, groups);
    } else {
      if (column.numbers.size() != groups.of_row.size() || column.kind == Column::Kind::id)
        continue;
      average(summary, groups);
    }
    withhold(summary, least_rows);
    if (summary.known.back() > 0) summaries.push_back(std::move(summary));
    if (pace.due(8.0 * count(groups.of_row))) co_yield Checkpoint{};
  }
}

std::vector<int> heaviest(const std::vector<double>& weights, int most) {
  std::vector<int> order = numbers_below(count(weights));
  std::ranges::sort(order, {}, [&](int i) { return std::pair{-weights[i], i}; });
  order.resize(std::min(count(order), most));
  return order;
}

Summaries most_telling(const Summaries& summaries, const Groups& groups, int most) {
  std::vector<double> weights(summaries.size());
  for (int j = 0; j < count(summaries); ++j) {
    for (int group = 0; group < groups.size(); ++group)
      weights[j] += groups.sizes[group] * std::pow(summaries[j].weight(group, groups), 2);
  }
  std::vector<int> kept = heaviest(weights, most);
  std::ranges::sort(kept);
  Summaries telling;
  telling.reserve(kept.size());
  for (const int j : kept) telling.push_back(summaries[j]);
  return telling;
}

}  // namespace cp::inline analysis
