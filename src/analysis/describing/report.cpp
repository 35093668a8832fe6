#include <algorithm>
#include <cmath>
#include <cstdio>

#include "analysis/describing/describing.hpp"
#include "analysis/describing/report_parts.hpp"
#include "analysis/describing/wording.hpp"
#include "analysis/inspection.hpp"
#include "core/text.hpp"
#include "protocol/column_words.hpp"

namespace cp::inline analysis {
namespace {

/// The mean of fewer rows than these says too much of each.
constexpr int kLeastUnseenRows = 5;
constexpr int kBarsShown = 6;
constexpr int kSharesShown = 3;
constexpr int kMostColumnsNamed = 40;

constexpr const char* kHead = R"(<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<style>
* { box-sizing: border-box; print-color-adjust: exact; }
body { max-width: 920px; margin: 32px auto; padding: 0 20px; background: #fff; color: #1b2330; font: 15px/1.5 system-ui, sans-serif; word-break: keep-all; overflow-wrap: anywhere; }
h1 { margin: 0; font-size: 26px; line-height: 1.25; }
h2 { margin: 30px 0 6px; font-size: 18px; break-after: avoid; }
h3 { display: flex; gap: 7px; margin: 0; font-size: 15px; line-height: 20px; }
p, ul { margin: 6px 0; }
ul { padding-left: 20px; }
small, footer, .card p { color: #556070; font-size: 13px; }
footer { margin-top: 32px; }
svg { display: block; width: 100%; border: 1px solid #dde2ea; border-radius: 8px; }
path { stroke-linecap: round; stroke-opacity: .8; }
text { fill: #556070; font-size: 13px; }
.x { text-anchor: end; }
.name { fill: #1b2330; font-size: 14px; font-weight: 600; text-anchor: middle; stroke: #fff; stroke-width: 4; stroke-linejoin: round; paint-order: stroke; }
.cards { display: grid; grid-template-columns: repeat(auto-fill, minmax(260px, 1fr)); gap: 12px; margin-top: 12px; }
.card { padding: 12px; border: 1px solid #dde2ea; border-radius: 8px; break-inside: avoid; }
.card p { margin: 3px 0; }
.dot { display: inline-block; flex: none; width: 11px; height: 11px; margin-top: 5px; border-radius: 50%; }
table { width: 100%; border-collapse: collapse; font-size: 13px; font-variant-numeric: tabular-nums; }
th { font-weight: 400; text-align: left; }
td { text-align: right; white-space: nowrap; }
.card th { width: 100%; }
.card td:last-child { padding-left: 6px; }
.bar { min-width: 56px; background: linear-gradient(#aab3c0, #aab3c0) center / 1px 70% no-repeat; }
.bar i { display: block; height: 10px; border-radius: 2px; }
.wide { overflow-x: auto; }
.wide th, .wide td { padding: 4px 8px; border-bottom: 1px solid #dde2ea; overflow-wrap: normal; }
.wide tr:first-child th { font-weight: 600; text-align: right; vertical-align: bottom; }
.wide tr:first-child th:first-child, .wide tr .text, .wide tr:first-child th.text { text-align: left; }
.rows { white-space: nowrap; }
</style>
)";

std::string percent_of(double share) {
  return std::to_string(std::lround(100 * share)) + '%';
}

std::string sentence(const Texts& texts, const Message& message) {
  std::string html;
  for (const Span& span : texts.spans(message))
    html += span.bold ? html_tag("b", html_text(span.text)) : html_text(span.text);
  return html;
}

std::string paragraph(const Texts& texts, const Message& message) {
  return html_tag("p", sentence(texts, message)) + '\n';
}

std::string heading(const Texts& texts, const char* key) {
  return html_tag("h2", sentence(texts, {key})) + '\n';
}

std::string dot(const Report& report, int label) {
  return html_tag("i", "", " class='dot' style='background:" + report.colour(label) + "'");
}

/// The reader's notes quote cells as examples. Of their texts, only row numbers and the names of
/// columns, sheets and formats give no cell away.
Message without_cells(Message note) {
  constexpr std::string_view kHarmless =
      " name column columns latitude longitude encoding sheet others order which ";
  for (const auto& [name, value] : Record(note.values)) {
    const bool harmless = value.is_number()
                              ? name != "value"
                              : kHarmless.find(' ' + name + ' ') != std::string_view::npos;
    if (!harmless) note.values.set(name, "…");
  }
  return note;
}

std::string data_section(const Report& report) {
  const Texts& texts = report.description.texts;
  const std::vector<Message>& account = report.request.account;
  std::vector<std::string> used;
  for (const OwnColumn& column : *report.description.inquiry.columns) {
    if (column.feature) used.push_back(column_title(texts, column));
  }
  if (count(used) > kMostColumnsNamed) used.resize(kMostColumnsNamed), used.emplace_back("…");
  std::string html = heading(texts, "report.page.data");
  html += paragraph(
      texts, account.empty() ? Message{"report.page.size", {{"rows", count(report.labels)}}}
                             : Message{"report.page.used", {{"account", texts.plain(account[0])}}});
  if (!used.empty())
    html += paragraph(texts, {"report.page.columns", {{"columns", joined(used, ", ")}}});
  std::string items;
  for (int i = 1; i < count(account); ++i) {
    const Message note = report.request.with_rows ? account[i] : without_cells(account[i]);
    items += html_tag("li", sentence(texts, note));
  }
  return items.empty() ? html : html + html_tag("ul", items);
}

/// As a call would spell them. Arrays, such as starts that were placed on rows, are left out.
std::string parameter_list(const Record& parameters) {
  std::vector<std::string> parts;
  for (const auto& [name, value] : parameters) {
    if (value.is_none() || name == "verbose" || name == "n_jobs" || name.starts_with("copy"))
      continue;
    parts.push_back(name + '=' + (value.is_array() ? "…" : show(value, true)));
  }
  return joined(parts, ", ");
}

std::string method_section(const Report& report) {
  const Texts& texts = report.description.texts;
  const Inquiry& inquiry = report.description.inquiry;
  const Prepared& prepared = inquiry.pipeline.prepared;
  const std::string& id = inquiry.estimator.spec.id;
  std::string html = heading(texts, "report.page.method");
  html += html_tag("p", html_tag("b", sentence(texts, {id + ".title"})) + ". " +
                            sentence(texts, {id + ".about"}));
  html += paragraph(texts, {"report.page.parameters",
                            {{"parameters", parameter_list(report.request.parameters)}}});
  html += paragraph(
      texts, {prepared.scale.empty() ? "report.page.unscaled" : "pipeline.said." + prepared.scale});
  if (prepared.components == 0) return html;
  return html +
         paragraph(texts, {prepared.on_reduced ? "pipeline.said.reduced" : "report.page.viewed",
                           {{"reducer", prepared.reduce.id + ".title"},
                            {"components", prepared.components}}});
}

std::string verdict_section(const Report& report) {
  const Texts& texts = report.description.texts;
  std::string html = report.request.verdict.empty() ? "" : heading(texts, "report.page.verdict");
  for (const Message& note : report.request.verdict) html += paragraph(texts, note);
  return html;
}

std::string card_html(const Report& report, const Card& card) {
  const Texts& texts = report.description.texts;
  std::string html = html_tag("h3", dot(report, card.label) + html_text(card.name));
  html += paragraph(texts, {card.label < 0 ? "report.page.card.noise" : "report.page.card",
                            {{"label", card.label},
                             {"rows", card.size},
                             {"share", percent_text(1.0 * card.size / count(report.labels))}}});
  if (card.size < report.description.least_rows) html += paragraph(texts, {"report.page.withheld"});
  std::string lines;
  for (int i = 0; i < std::min(count(card.bars), kBarsShown); ++i) {
    const auto& [column, mean] = card.bars[i];
    const double reach = mean.strength() / 2;
    const std::string bar =
        html_tag("i", "",
                 " style='margin-left:" + percent_of(0.5 + std::min(reach, 0.0)) +
                     ";width:" + percent_of(std::abs(reach)) +
                     ";background:" + report.colour(card.label) + "'");
    lines +=
        html_tag("tr", html_tag("th", html_text(column)) + html_tag("td", bar, " class='bar'") +
                           html_tag("td", html_text(mean.text)));
  }
  if (!lines.empty()) html += html_tag("table", lines);
  for (int i = 0; i < std::min(count(card.shares), kSharesShown); ++i)
    html += html_tag("p", html_text(card.shares[i]));
  return html_tag("section", html, " class='card'") + '\n';
}

std::string heat_section(const Report& report) {
  const Texts& texts = report.description.texts;
  std::string cells = html_tag("td", "");
  for (const Card& card : report.cards.cards)
    cells += html_tag("th", dot(report, card.label) + ' ' + html_text(card.name));
  std::string lines = html_tag("tr", cells + html_tag("th", sentence(texts, {"cards.everything"})));
  for (const HeatRow& row : report.cards.heat) {
    cells = html_tag("th", html_text(row.title));
    for (const Contrast& cell : row.cells) {
      const std::string tint = cell.score > 0 ? "230 120 20" : "40 120 220";
      cells += html_tag("td", html_text(cell.text),
                        " style='background:rgb(" + tint + " / " +
                            percent_of(0.6 * std::abs(cell.strength())) + ")'");
    }
    lines += html_tag("tr", cells) + '\n';
  }
  return heading(texts, "cards.heat") + html_tag("p", html_text(report.cards.heat_caption)) +
         html_tag("div", html_tag("table", lines), " class='wide' tabindex='0'");
}

std::string rules_section(const Report& report) {
  std::string items;
  for (const Rule& rule : report.cards.rules) {
    items += html_tag("li", html_tag("b", html_text(report.cards.cards[rule.card].name)) + ": " +
                                html_text(rule.conditions) + "<br>" +
                                html_tag("small", html_text(rule.accuracy)));
  }
  return heading(report.description.texts, "cards.rules") +
         html_tag("p", html_text(report.cards.rules_caption)) + html_tag("ul", items);
}

std::string report_html(const Report& report) {
  const Texts& texts = report.description.texts;
  const std::string title =
      sentence(texts, {"report.page.title", {{"name", report.request.title}}});
  std::string cards;
  for (const Card& card : report.cards.cards) cards += card_html(report, card);
  std::string body = html_tag("h1", title) + data_section(report) + method_section(report) +
                     verdict_section(report) + heading(texts, "section.clusters") +
                     html_tag("p", html_text(report.cards.summary) + ". " +
                                       sentence(texts, {"report.page.bars"})) +
                     report_picture(report) + html_tag("div", cards, " class='cards'") +
                     heat_section(report) + rules_section(report);
  if (report.request.with_rows) body += report_rows(report);
  const Message footer{report.request.with_rows ? "report.page.footer.rows" : "report.page.footer",
                       {{"least", kLeastUnseenRows}}};
  return "<!doctype html>\n<html lang='" + html_text(texts["report.page.language"]) + "'>\n" +
         kHead + html_tag("title", title) + html_tag("main", body) +
         html_tag("footer", sentence(texts, footer)) + "\n</html>\n";
}

Run write_report(const Inquiry& inquiry, Panel& panel) {
  const auto request = unpacked<ReportRequest>(inquiry.option("request"));
  const std::vector<int> labels = result_labels(inquiry);
  Description description{inquiry, groups_of_labels(labels),
                          request.with_rows ? 1 : kLeastUnseenRows};
  Cards cards;
  co_await description.summarise();
  co_await write_cards(description, cards);
  co_await write_rules(description, cards);
  for (Card& card : cards.cards) {
    if (card.label >= 0 && card.label < count(request.names) && !request.names[card.label].empty())
      card.name = request.names[card.label];
  }
  panel.values.set("html", report_html({request, description, labels, cards}));
}

}  // namespace

std::string Report::colour(int label) const {
  if (label < 0 || label >= count(request.colours)) return "#8791a0";
  const unsigned bits = request.colours[label];
  char text[8];
  std::snprintf(text, sizeof text, "#%02x%02x%02x", bits & 0xFFU, bits >> 8U & 0xFFU,
                bits >> 16U & 0xFFU);
  return text;
}

std::string html_text(std::string_view text) {
  std::string html;
  for (const char c : text) {
    if (std::string_view("&<>\"'").find(c) == std::string_view::npos) {
      html += c;
    } else {
      html += "&#" + std::to_string(c) + ';';
    }
  }
  return html;
}

std::string html_tag(std::string_view tag, std::string_view inside, std::string_view attributes) {
  std::string html = "<";
  html.append(tag).append(attributes).append(">").append(inside).append("</").append(tag);
  html += '>';
  return html;
}

Analysis report_analysis() {
  return {{.id = "report", .reads = reads::columns, .fold = PanelSpec::Fold::none},
          gives_labels,
          write_report};
}

}  // namespace cp::inline analysis
