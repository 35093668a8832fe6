#include <algorithm>
#include <cmath>

#include "analysis/describing/description.hpp"
#include "analysis/describing/wording.hpp"
#include "core/pace.hpp"
#include "core/story.hpp"
#include "core/text.hpp"
#include "protocol/column_words.hpp"
#include "spatial/distance.hpp"

namespace cp::inline analysis {
namespace {

constexpr int kMostBars = 24;
constexpr int kMostShareLines = 8;
constexpr int kCategoriesALine = 3;
constexpr int kMostHeatColumns = 24;
constexpr int kTypicalRows = 3;
/// For a further category of a column to get a row of the heat map: the mean square of its scores.
constexpr double kWorthARow = 0.02;

std::vector<Contrast> mean_contrasts(const Texts& texts, const Summary& summary) {
  const std::vector<std::string> written =
      mean_texts(texts, *summary.column, summary.means, summary.deviation);
  std::vector<Contrast> contrasts(written.size());
  for (int group = 0; group <= summary.all(); ++group)
    contrasts[group] = {summary.means[group], written[group], summary.score(group)};
  return contrasts;
}

/// Its commonest categories, and the one that sets it apart.
std::string share_line(const Texts& texts, const Summary& summary, int group) {
  std::vector<int> codes = heaviest(summary.counts.point(group), kCategoriesALine);
  if (const int favourite = summary.favourite(group);
      std::ranges::count(codes, favourite) == 0 && summary.score(group, favourite) > 0)
    codes.back() = favourite;
  std::vector<std::string> parts;
  for (const int code : codes) {
    if (summary.counts(group, code) == 0) continue;
    const std::string category(summary.column->text(code));
    const bool numeral = category.find_first_of("+-.0123456789") == 0;
    parts.push_back(texts.plain(
        {numeral ? "cards.share.numeral" : "cards.share",
         {{"share", percent_text(summary.share(group, code))}, {"category", category}}}));
  }
  if (parts.empty()) return {};
  return column_title(texts, *summary.column) + ": " + joined(parts, ", ");
}

/// The indices of the summaries of one kind, the most telling for this group first.
std::vector<int> ranked(const Summaries& summaries, const Groups& groups, int group,
                        bool categories, int most) {
  std::vector<double> weights(summaries.size(), -1);
  for (int j = 0; j < count(summaries); ++j) {
    if (summaries[j].is_category() == categories && summaries[j].known[group] > 0)
      weights[j] = summaries[j].weight(group, groups);
  }
  std::vector<int> order = heaviest(weights, most);
  std::erase_if(order, [&](int j) { return weights[j] < 0; });
  return order;
}

Run find_typical(const Matrix& X, const Groups& groups, std::vector<Card>& cards) {
  Matrix means(groups.size(), X.cols);
  Pace pace;
  for (int row = 0; row < X.rows; ++row) {
    const int group = groups.of_row[row];
    for (int j = 0; j < X.cols && group >= 0; ++j)
      means(group, j) += X(row, j) / groups.sizes[group];
    pace.add(4, X.cols);
    if (pace.due()) co_yield Checkpoint{};
  }
  std::vector<std::vector<double>> nearest(groups.size());
  for (int row = 0; row < X.rows; ++row) {
    pace.add(4, X.cols);
    if (pace.due()) co_yield Checkpoint{};
    const int group = groups.of_row[row];
    if (group < 0) continue;
    const double distance = squared_distance(X.row(row), means.row(group), X.cols);
    std::vector<double>& distances = nearest[group];
    if (count(distances) == kTypicalRows && distance >= distances.back()) continue;
    std::vector<int>& rows = cards[group].typical;
    const auto place = std::ranges::upper_bound(distances, distance) - distances.begin();
    distances.insert(distances.begin() + place, distance);
    rows.insert(rows.begin() + place, row);
    if (count(rows) > kTypicalRows) rows.pop_back(), distances.pop_back();
  }
}

/// A row for each of the categories whose shares differ most.
void add_share_rows(const Description& description, const Summary& summary, Cards& cards) {
  const Groups& groups = description.groups;
  std::vector<double> weights(summary.counts.cols, -1);
  for (int code = 0; code < count(weights); ++code) {
    if (summary.counts(summary.all(), code) > 0) weights[code] = 0;
    for (int group = 0; group < groups.size(); ++group)
      weights[code] += groups.sizes[group] * std::pow(summary.score(group, code), 2);
  }
  std::vector<int> codes = heaviest(weights, kCategoriesALine);
  while (count(codes) > 1 && weights[codes.back()] < kWorthARow * count(groups.of_row))
    codes.pop_back();
  std::ranges::sort(codes);
  for (const int code : codes) {
    if (weights[code] < 0) continue;
    HeatRow& row = cards.heat.emplace_back();
    row.title = column_title(description.texts, *summary.column) + ": ";
    row.title += summary.column->text(code);
    for (int group = 0; group <= summary.all(); ++group) {
      const double share = summary.share(group, code);
      const bool withheld = std::isnan(share) || (share == 0 && description.least_rows > 1);
      row.cells.push_back(
          {share, withheld ? "–" : percent_text(share), summary.score(group, code)});
    }
  }
}

void write_heat_map(const Description& description, const Summaries& summaries, Cards& cards) {
  const Groups& groups = description.groups;
  const Texts& texts = description.texts;
  HeatRow& sizes = cards.heat.emplace_back(HeatRow{texts["cards.size"]});
  for (int group = 0; group <= groups.size(); ++group) {
    const double size = group < groups.size() ? groups.sizes[group] : count(groups.of_row);
    sizes.cells.push_back({size, with_decimals(size, 0)});
  }
  Summaries telling = most_telling(summaries, groups, kMostHeatColumns);
  std::ranges::stable_partition(telling, [](const Summary& each) { return each.column->feature; });
  for (const Summary& summary : telling) {
    if (summary.is_category()) {
      add_share_rows(description, summary, cards);
    } else {
      cards.heat.push_back({column_title(texts, *summary.column), mean_contrasts(texts, summary)});
    }
  }
  cards.heat_caption = texts["cards.heat.about"];
  if (description.least_rows > 1)
    cards.heat_caption +=
        ' ' + texts.plain({"report.page.dash", {{"least", description.least_rows}}});
  if (count(summaries) > kMostHeatColumns) {
    cards.heat_caption +=
        ' ' + texts.plain(
                  {"cards.heat.telling", {{"shown", kMostHeatColumns}, {"all", count(summaries)}}});
  }
}

}  // namespace

Run write_cards(const Description& description, Cards& cards) {
  const Groups& groups = description.groups;
  const Texts& texts = description.texts;
  Summaries summaries = description.summaries;
  if (description.of_images())
    std::erase_if(summaries, [](const Summary& each) { return each.column->feature; });
  const std::vector<std::string> names = made_names(description, summaries);
  std::vector<std::vector<Contrast>> means(summaries.size());
  for (int group = 0; group < groups.size(); ++group) {
    Card& card =
        cards.cards.emplace_back(Card{groups.labels[group], groups.sizes[group], names[group]});
    std::vector<int> columns = ranked(summaries, groups, group, false, kMostBars);
    if (count(columns) <= Card::kFirstBars) std::ranges::sort(columns);
    for (const int j : columns) {
      if (means[j].empty()) means[j] = mean_contrasts(texts, summaries[j]);
      card.bars.push_back({column_title(texts, *summaries[j].column), means[j][group]});
    }
    for (const int j : ranked(summaries, groups, group, true, kMostShareLines))
      card.shares.push_back(share_line(texts, summaries[j], group));
    std::erase(card.shares, "");
    co_yield Checkpoint{};
  }
  co_await find_typical(description.inquiry.points(), groups, cards.cards);
  write_heat_map(description, summaries, cards);

  std::vector<double> sizes(groups.sizes.begin(), groups.sizes.end());
  const bool noisy = groups.size() > 0 && groups.labels.back() == kNoise;
  // Noise lies all round the clusters, so the rows in its middle are not typical of it.
  if (noisy && groups.clusters > 0) cards.cards.back().typical.clear();
  if (noisy) sizes.back() = INFINITY;
  cards.first = heaviest(sizes, count(sizes));
  const int described = groups.size() - (noisy ? 1 : 0);
  cards.summary = texts.plain({described < groups.clusters ? "cards.largest" : "cards.count",
                               {{"shown", described}, {"clusters", groups.clusters}}});
}

}  // namespace cp::inline analysis
