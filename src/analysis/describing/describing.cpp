#include "analysis/describing/describing.hpp"

#include <cmath>

#include "analysis/describing/description.hpp"
#include "analysis/explaining/dimensions.hpp"
#include "analysis/inspection.hpp"

namespace cp::inline analysis {
namespace {

constexpr int kMostImages = 20;

/// For the page's event `answer`.
void add_numbers(const Cards& cards, Panel& panel) {
  Sheet& sheet = add_sheet(panel, {}, std::vector<Cell>(cards.cards.size() + 1));
  for (const HeatRow& heat : cards.heat) {
    std::vector<Cell>& cells = add_row(sheet, std::vector<Cell>(cards.cards.size() + 1));
    for (int i = 0; i < count(cards.cards); ++i) {
      if (!std::isnan(heat.cells[i].value)) cells[i + 1].value = heat.cells[i].value;
    }
  }
}

void add_mean_images(const Description& description, Panel& panel) {
  const Matrix& X = description.inquiry.pipeline.points.matrix();
  const Groups& groups = description.groups;
  const int shown = std::min(groups.clusters, kMostImages);
  Matrix means(shown, X.cols);
  for (int row = 0; row < X.rows; ++row) {
    const int group = groups.of_row[row];
    for (int j = 0; j < X.cols && group >= 0 && group < shown; ++j)
      means(group, j) += X(row, j) / groups.sizes[group];
  }
  panel.values = {{"images", as_images(std::move(means), X)},
                  {"captions", Value::List(groups.sizes.begin(), groups.sizes.begin() + shown)},
                  {"labels", std::vector(groups.labels.begin(), groups.labels.begin() + shown)}};
}

Run describe_clusters(const Inquiry& inquiry, Panel& panel) {
  Description description{inquiry, groups_of_labels(result_labels(inquiry))};
  Cards cards;
  co_await description.summarise();
  co_await write_cards(description, cards);
  add_numbers(cards, panel);
  if (description.of_images()) add_mean_images(description, panel);
  panel.values.set("cards", packed(std::move(cards)));
}

Run describe_rows(const Inquiry& inquiry, Panel& panel) {
  Description description{inquiry,
                          group_of_rows(inquiry.option("rows").integers(), inquiry.points().rows)};
  Cards cards;
  co_await description.summarise();
  co_await write_cards(description, cards);
  cards.cards[0].name = description.texts["cards.selection"];
  panel.values.set("cards", packed(std::move(cards)));
}

Run find_rules(const Inquiry& inquiry, Panel& panel) {
  Description description{inquiry, groups_of_labels(result_labels(inquiry))};
  Cards cards;
  co_await description.summarise();
  co_await write_rules(description, cards);
  panel.values.set("cards", packed(std::move(cards)));
}

}  // namespace

Analysis cards_analysis() {
  return {{.id = "profile", .reads = reads::columns}, gives_labels, describe_clusters};
}

Analysis rows_card_analysis() {
  return {{.id = "rows-card", .reads = reads::columns, .fold = PanelSpec::Fold::none},
          always,
          describe_rows};
}

Analysis rules_analysis() {
  return {{.id = "rules", .reads = reads::columns, .fold = PanelSpec::Fold::none},
          gives_labels,
          find_rules};
}

}  // namespace cp::inline analysis
