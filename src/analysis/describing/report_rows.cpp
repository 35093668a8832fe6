#include <algorithm>
#include <cmath>

#include "analysis/describing/report_parts.hpp"
#include "analysis/describing/wording.hpp"
#include "core/pick.hpp"
#include "protocol/column_words.hpp"
#include "texts/numbers.hpp"

namespace cp::inline analysis {
namespace {

constexpr int kMostRows = 10'000;
constexpr int kMostCells = 200'000;

std::string cell_of(const OwnColumn& column, int row) {
  if (row < count(column.codes))
    return html_tag("td", html_text(column.text(column.codes[row])), " class='text'");
  const bool known = row < count(column.numbers) && !std::isnan(column.numbers[row]);
  return html_tag("td", known ? exact_number(column.numbers[row]) : "");
}

std::string cluster_of(const Report& report, int row) {
  const int label = report.labels[row];
  const auto card = std::ranges::find(report.cards.cards, label, &Card::label);
  if (card != report.cards.cards.end()) return card->name;
  const std::vector<std::string>& given = report.request.names;
  if (label >= 0 && label < count(given) && !given[label].empty()) return given[label];
  return report.description.texts.plain({"cards.numbered", {{"label", label}}});
}

std::string table_of(const Report& report, const std::vector<int>& rows) {
  const Texts& texts = report.description.texts;
  const OwnColumns& columns = *report.description.inquiry.columns;
  std::string cells = html_tag("th", html_text(texts["report.page.cluster"]));
  for (const OwnColumn& column : columns) {
    cells += html_tag("th", html_text(column_title(texts, column)),
                      column.codes.empty() ? "" : " class='text'");
  }
  std::string lines = html_tag("tr", cells);
  for (const int row : rows) {
    cells = html_tag("th", html_text(cluster_of(report, row)));
    for (const OwnColumn& column : columns) cells += cell_of(column, row);
    lines += html_tag("tr", cells) + '\n';
  }
  return html_tag("div", html_tag("table", lines, " class='rows'"), " class='wide' tabindex='0'");
}

}  // namespace

std::string report_rows(const Report& report) {
  const Texts& texts = report.description.texts;
  std::vector<int> typical;
  for (const Card& card : report.cards.cards)
    typical.insert(typical.end(), card.typical.begin(), card.typical.end());
  const int room = kMostCells / (count(*report.description.inquiry.columns) + 1);
  const std::vector<int> first = numbers_below(std::min({count(report.labels), kMostRows, room}));
  std::string html = html_tag("h2", html_text(texts["report.page.typical"])) +
                     table_of(report, typical) +
                     html_tag("h2", html_text(texts["report.page.rows"]));
  if (first.size() < report.labels.size()) {
    const Message cut{"report.page.rows.first",
                      {{"shown", count(first)}, {"rows", count(report.labels)}}};
    html += html_tag("p", html_text(texts.plain(cut)));
  }
  return html + table_of(report, first);
}

}  // namespace cp::inline analysis
