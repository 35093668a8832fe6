#include <cmath>

#include "analysis/explaining/predictor.hpp"

namespace cp::inline analysis {
namespace {

void list_shares(const Point& shares, int label, bool voted, Panel& panel) {
  constexpr int kMostListed = 12;
  Sheet& sheet = add_sheet(panel, {voted ? "probe.votes" : "probe.probabilities"},
                           {word_cell("probe.cluster"), word_cell("probe.share")});
  for (int c = 0; c < count(shares); ++c) {
    const double share = std::round(shares[c] * 1e4) / 1e4;
    if (share > 0 || count(shares) <= kMostListed)
      add_row(sheet, {cluster_cell(c), {.value = share, .strong = c == label}});
  }
}

void offer_options(const Inquiry& inquiry, const Predictor& predictor, Panel& panel) {
  if (!predictor.knn) return;
  panel.values.set("voted", true);
  if (inquiry.estimator.offers(has::core_points)) panel.values.set("cores", true);
  if (inquiry.option("noise").flag()) panel.values.set("distance", predictor.noise_distance());
}

/// For a model that gives no labels.
void probe_density(const Inquiry& inquiry, const Point& point, const Point& shown, Panel& panel) {
  const Value logs = call_on(inquiry, "score_samples", Matrix(1, count(point), point));
  // Far from all points, against the density of points that fill their box evenly.
  const double even = std::pow(bounds_of(inquiry.points()).longest_side(), -count(point));
  const double density = std::exp(logs.reals()[0]);
  const bool faint = std::isfinite(even) && density < 1e-4 * even;
  panel.notes.push_back(
      {faint ? "probe.no_density" : "probe.density", {{"at", shown}, {"density", density}}});
  if (count(point) > 2) panel.notes.push_back({"probe.hidden_columns"});
  panel.marks.centres.push_back({point, -1, 0, Centre::Shape::ring});
}

Run probe(const Inquiry& inquiry, Panel& panel) {
  Predictor predictor(inquiry);
  offer_options(inquiry, predictor, panel);
  const Value& at = inquiry.option("at");
  if (!at.is_array() || at.reals().empty()) {
    panel.notes.push_back({predictor.knn ? "probe.none_voted" : "probe.none"});
    co_return;
  }
  const Point point = predictor.point_at(at.reals().front(), at.reals().back());
  const Point& shown = count(point) > 1 ? at.reals() : point;
  if (!gives_labels(inquiry.estimator)) co_return probe_density(inquiry, point, shown, panel);
  const Matrix place(1, count(point), point);
  std::vector<int> labels;
  co_await predictor.predict(place, labels);
  const int label = labels[0];
  const bool voted = !predictor.neighbours.rows.empty();
  const Value shares = voted ? vote_shares(predictor.neighbours, predictor.voters())
                             : call_on(inquiry, "predict_proba", place);

  Message said{label < 0 ? "probe.noise" : "probe.joins", {{"at", shown}, {"cluster", label}}};
  if (inquiry.estimator.spec.kind == Spec::Kind::detect) {
    said.key = label < 0 ? "probe.outlier" : "probe.inlier";
  } else if (shares.is_array() && label >= 0) {
    said.key = voted ? "probe.joins_by_vote" : "probe.joins_probably";
    said.values.set("percent", std::round(shares.reals()[label] * 1e3) / 10);
  }
  Segments lines;
  if (voted) {
    for (const int voter : predictor.neighbours.rows)
      add_line(lines, point, predictor.knn->points.point(voter), predictor.knn->labels[voter]);
    said.values.merge({{"k", count(lines.labels)},
                       {"distance", predictor.neighbours.distances(0, 0)},
                       {"limit", predictor.noise_distance()}});
    if (label < 0) said.key = "probe.too_far";
  } else if (const Matrix centres = result_centres(inquiry); label >= 0 && !centres.empty()) {
    add_line(lines, point, centres.point(label), label);
  }
  panel.notes.push_back(std::move(said));
  if (count(point) > 2) panel.notes.push_back({"probe.hidden_columns"});
  if (shares.is_array()) list_shares(shares.reals(), label, voted, panel);
  panel.marks.segments.push_back(std::move(lines));
  panel.marks.centres.push_back({point, label, 0, Centre::Shape::ring});
}

}  // namespace

Analysis probe_analysis() {
  Parameters options = vote_options();
  options.push_back({.name = "at", .types = takes::matrix | takes::none});
  return {{.id = "probe", .options = options}, always, probe};
}

}  // namespace cp::inline analysis
