// "Why this point?": its distances to the centres, and its silhouette.
#include <cmath>

#include "analysis/inspection.hpp"
#include "cluster/label_counts.hpp"
#include "core/rounding.hpp"
#include "spatial/metric_declaration.hpp"
#include "spatial/search/neighbours.hpp"

namespace cp::inline analysis {
namespace {

constexpr int kMostCentres = 12;

/// Like scikit-learn's "scale", it makes a typical squared distance count as about 1.
double usual_gamma(const Matrix& X) {
  double variance = 0;
  for (const double each : column_variances(X)) variance += each;
  return variance > 0 ? round_to_digits(1 / variance, 2) : 1;
}

void explain_centres(const Inquiry& inquiry, const Matrix& centres, int row, int label,
                     Panel& panel) {
  const Matrix& X = inquiry.points();
  const Metric metric = read_metric(inquiry.arguments);
  const Value& chosen = inquiry.option("gamma");
  const double gamma = chosen.is_number() ? chosen.number() : usual_gamma(X);
  panel.values.set("gamma", gamma);
  std::vector<Neighbour> nearest(centres.rows);
  for (int c = 0; c < centres.rows; ++c)
    nearest[c] = {metric.distance(X.row(row), centres.row(c), X.cols), c};
  std::sort(nearest.begin(), nearest.end());
  nearest.resize(std::min(centres.rows, kMostCentres));

  const Value shares = call_on(inquiry, "predict_proba", Matrix(1, X.cols, X.point(row)));
  Sheet& sheet = add_sheet(panel, {"point.centres", {{"point", row}, {"gamma", gamma}}},
                           {{}, word_cell("point.distance"), word_cell("point.similarity")});
  if (shares.is_array()) sheet.cells[0].push_back(word_cell("probe.share"));
  Segments own{.style = Segments::Style::strong};
  Segments others{.style = Segments::Style::dashed};
  for (const auto [distance, c] : nearest) {
    const auto rounded = [](double share) { return std::round(share * 1e4) / 1e4; };
    std::vector<Cell>& cells = add_row(
        sheet, {cluster_cell(c), {distance}, {rounded(std::exp(-gamma * distance * distance))}});
    if (shares.is_array()) cells.push_back({rounded(shares.reals()[c])});
    for (Cell& cell : cells) cell.strong = c == label;
    add_line(c == label ? own : others, X.point(row), centres.point(c), c);
  }
  panel.marks.segments.push_back(std::move(own));
  panel.marks.segments.push_back(std::move(others));
}

void explain_silhouette(const Inquiry& inquiry, const std::vector<int>& labels, int row,
                        Panel& panel) {
  const Matrix& X = inquiry.points();
  const Metric metric = read_metric(inquiry.arguments);
  const int own = labels[row];
  Record values{{"point", row}};
  if (own < 0) return panel.notes.push_back({"point.silhouette_noise", values});
  Point totals(count_clusters(labels));
  std::vector<int> sizes(totals.size());
  for (int other = 0; other < X.rows; ++other) {
    if (labels[other] < 0 || other == row) continue;
    totals[labels[other]] += metric.distance(X.row(row), X.row(other), X.cols);
    ++sizes[labels[other]];
  }
  Neighbour next{kInfinity, -1};
  for (int c = 0; c < count(sizes); ++c) {
    if (c != own && sizes[c] > 0) next = std::min(next, {totals[c] / sizes[c], c});
  }
  if (next.row < 0) {
    // It is said once, although it holds for both selected points.
    const Message note{"scores.one_cluster"};
    std::erase(panel.notes, note);
    return panel.notes.push_back(note);
  }
  if (sizes[own] == 0) return panel.notes.push_back({"point.silhouette_alone", values});
  const double a = totals[own] / sizes[own];
  const double b = next.distance;
  Sheet& sheet = add_sheet(panel, {"point.silhouette", values},
                           {{}, word_cell("point.meaning"), word_cell("point.value")});
  add_row(sheet, {{"a"}, {.text = {"point.own", {{"cluster", own}}}}, {a, {}, own}});
  add_row(sheet, {{"b"}, {.text = {"point.next", {{"cluster", next.row}}}}, {b, {}, next.row}});
  add_row(sheet, {{"s"},
                  word_cell("point.formula"),
                  {.value = a == b ? 0 : (b - a) / std::max(a, b), .strong = true}});
}

Run run(const Inquiry& inquiry, Panel& panel) {
  const std::vector<int>& selected = inquiry.query.selected;
  const Matrix& X = inquiry.points();
  const std::vector<int> labels = result_labels(inquiry);
  if (selected.empty()) panel.notes.push_back({"point.none"});
  for (const int row : selected) {
    Message said = inquiry.story().inspect(row).value_or(Insight{}).message;
    if (said.empty()) {
      said = {labels[row] < 0 ? "point.noise" : "point.cluster",
              {{"point", row}, {"cluster", labels[row]}}};
    }
    panel.notes.push_back(std::move(said));
  }
  if (count(selected) == 2) {
    const double distance =
        read_metric(inquiry.arguments).distance(X.row(selected[0]), X.row(selected[1]), X.cols);
    panel.notes.push_back(
        {"point.apart", {{"a", selected[0]}, {"b", selected[1]}, {"distance", distance}}});
  }
  if (inquiry.estimator.offers(has::core_points)) co_await explain_reachability(inquiry, panel);
  const Matrix centres = result_centres(inquiry);
  for (const int row : selected) {
    if (!centres.empty()) explain_centres(inquiry, centres, row, labels[row], panel);
    if (inquiry.estimator.spec.kind == Spec::Kind::cluster)
      explain_silhouette(inquiry, labels, row, panel);
    co_yield Checkpoint{};
  }
}

}  // namespace

Analysis point_analysis() {
  const Parameter gamma{.name = "gamma",
                        .types = takes::real | takes::none,
                        .range = above(0),
                        .control = {Control::Place::main, 1, 1000, true,
                                    Control::Unit::inverse_squared_span, "gamma"}};
  return {{.id = "point", .options = {gamma}, .reads = reads::selection}, always, run};
}

}  // namespace cp::inline analysis
