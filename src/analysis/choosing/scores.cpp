#include "analysis/choosing/scores.hpp"

#include "analysis/inspection.hpp"
#include "core/pick.hpp"
#include "declaration/labels.hpp"
#include "metrics/dispersion.hpp"
#include "metrics/information.hpp"
#include "spatial/metric_declaration.hpp"

namespace cp::inline analysis {
namespace {

constexpr int kMostListed = 12;

Relabelled relabel(const std::vector<int>& labels, std::vector<int> rows) {
  if (rows.empty()) return {};
  EncodedLabels encoded = encode_labels(pick(labels, rows));
  return {std::move(rows), std::move(encoded.codes), encoded.classes.integers()};
}

bool can_score(const Relabelled& clustered) {
  return count(clustered.labels) >= 2 && clustered.labels.size() < clustered.rows.size();
}

void show_silhouettes(const ShapeScore& score, Panel& panel) {
  const Relabelled& clustered = score.clustered;
  const int clusters = count(clustered.labels);
  Matrix sums(clusters, 4);
  for (int i = 0; i < count(clustered.rows); ++i) {
    double* sum = sums.row(clustered.codes[i]);
    sum[0] += 1;
    sum[1] += score.silhouette.a[i];
    sum[2] += score.silhouette.b[i];
    sum[3] += score.silhouette.values[i];
  }
  Sheet& sheet = add_sheet(panel, {"scores.silhouettes"}, {{}, {"n"}, {"a"}, {"b"}, {"s"}});
  for (int c = 0; c < std::min(clusters, kMostListed); ++c) {
    std::vector<Cell>& cells = add_row(sheet, {cluster_cell(clustered.labels[c]), {sums(c, 0)}});
    for (int j = 1; j < 4; ++j) cells.push_back({sums(c, j) / sums(c, 0)});
  }
}

void show_square_sums(const Matrix& points, const Relabelled& all, Panel& panel) {
  const int k = count(all.labels);
  const auto [between, within] = square_sums(points, all.codes, k);
  Sheet& sheet = add_sheet(panel, {within > 0 ? "scores.square_sums" : "scores.no_spread"},
                           {{}, word_cell("scores.squares"), word_cell("scores.divisor")});
  add_row(sheet, {{"B"}, {between}, {k - 1}});
  add_row(sheet, {{"W"}, {within}, {points.rows - k}});
}

void show_likenesses(const Matrix& points, const Relabelled& all, Panel& panel) {
  const std::vector<Likeness> parts = likenesses(points, all.codes, count(all.labels));
  Sheet& sheet = add_sheet(panel, {"scores.likenesses"}, {{}, {"S"}, {"j"}, {"M"}, {"R"}});
  for (int c = 0; c < std::min(count(parts), kMostListed); ++c) {
    const auto [width, rival, gap, ratio] = parts[c];
    add_row(sheet, {cluster_cell(all.labels[c]),
                    {width},
                    rival < 0 ? Cell{"–"} : cluster_cell(all.labels[rival]),
                    rival < 0 ? Cell{"–"} : Cell{gap},
                    {ratio}});
  }
}

Run report_shape(const Inquiry& inquiry, const std::vector<int>& labels, Panel& panel) {
  const Matrix& X = inquiry.points();
  const Relabelled all = relabel(labels, labelled_rows(labels));
  if (const int noise = X.rows - count(all.rows); noise > 0)
    panel.notes.push_back({"scores.noise", {{"noise", noise}}});
  if (!can_score(all)) {
    panel.figures.push_back({"scores.silhouette", "scores.undefined"});
    panel.notes.push_back({count(all.labels) < 2 ? "scores.one_cluster" : "scores.all_alone"});
    co_return;
  }
  const std::vector<int> rows = inquiry.sample(X.cols <= 8 ? 5000 : 2000, panel);
  ShapeScore score;
  co_await score_shape(X, labels, rows, read_metric(inquiry.arguments), score);
  name_metric(inquiry.arguments, "scores.metric", panel);
  const Matrix points = take_rows(X, all.rows);
  const int clusters = count(all.labels);
  panel.figures = {{"scores.silhouette", score.mean ? Value(*score.mean) : "scores.undefined"},
                   {"scores.calinski_harabasz", calinski_harabasz(points, all.codes, clusters)}};
  // It compares every pair of clusters without a pause.
  constexpr int kMostPaired = 5000;
  if (clusters <= kMostPaired)
    panel.figures.push_back({"scores.davies_bouldin", davies_bouldin(points, all.codes, clusters)});
  if (!inquiry.option("working").flag()) co_return;
  if (score.mean) show_silhouettes(score, panel);
  show_square_sums(points, all, panel);
  if (clusters <= kMostPaired) show_likenesses(points, all, panel);
}

void show_contingency(const Agreement& agreement, Panel& panel) {
  const int classes = std::min(count(agreement.classes.labels), kMostListed);
  const int clusters = std::min(count(agreement.clusters.labels), kMostListed);
  const bool whole =
      classes == count(agreement.classes.labels) && clusters == count(agreement.clusters.labels);
  Sheet& sheet = add_sheet(
      panel, {whole ? "scores.contingency" : "scores.contingency_part", {{"listed", kMostListed}}},
      {{}});
  for (int k = 0; k < clusters; ++k)
    sheet.cells[0].push_back(cluster_cell(agreement.clusters.labels[k]));
  for (int c = 0; c < classes; ++c) {
    add_row(sheet, {{.text = {"inspect.class", {{"number", agreement.classes.labels[c]}}}}})
        .resize(clusters + 1, {0});
  }
  for (const auto [true_class, cluster, points] : agreement.table.cells) {
    if (true_class < classes && cluster < clusters)
      sheet.cells[true_class + 1][cluster + 1] = {.value = points, .strong = true};
  }
}

void show_working(const Contingency& table, Panel& panel) {
  const double shared = mutual_information(table);
  const VMeasure v = v_measure(table);
  Sheet& entropies = add_sheet(
      panel,
      {"scores.entropies", {{"h", v.homogeneity}, {"c", v.completeness}, {"v", v.v_measure}}},
      {{}, word_cell("scores.entropy"), word_cell("scores.given")});
  for (const auto& [name, sizes] : {std::pair{"scores.classes", &table.class_sizes},
                                    std::pair{"scores.clusters", &table.cluster_sizes}}) {
    const double whole = entropy(*sizes, table.points);
    const double left = whole - shared > 1e-12 ? whole - shared : 0;
    add_row(entropies, {word_cell(name), {whole}, {left}});
  }

  // `count_pairs` counts each pair in both orders.
  const PairCounts ordered = count_pairs(table);
  const double both = ordered.both / 2;
  const double neither = ordered.neither / 2;
  const double by_class = both + ordered.only_classes / 2;
  const double by_cluster = both + ordered.only_clusters / 2;
  const double pairs = by_class + by_cluster - both + neither;
  Sheet& sheet = add_sheet(
      panel,
      {"scores.pairs",
       {{"both", both},
        {"neither", neither},
        {"pairs", pairs},
        {"rand", rand_index(table)},
        {"chance", pairs > 0 ? by_class * by_cluster / pairs : 0},
        {"most", (by_class + by_cluster) / 2},
        {"ari", adjusted_rand_index(table)}}},
      {word_cell("scores.class"), word_cell("scores.together"), word_cell("scores.apart")});
  add_row(sheet, {word_cell("scores.same"), {.value = both, .strong = true}, {by_class - both}});
  add_row(sheet,
          {word_cell("scores.different"), {by_cluster - both}, {.value = neither, .strong = true}});
}

void report_agreement(const Inquiry& inquiry, const std::vector<int>& labels, Panel& panel) {
  const std::optional<Agreement> agreement = compare_with_classes(labels, inquiry.classes);
  if (!agreement) return panel.notes.push_back({"scores.no_classes"});
  const Contingency& table = agreement->table;
  if (table.points < count(labels))
    panel.notes.push_back(
        {"scores.some_classes", {{"known", table.points}, {"rows", count(labels)}}});
  if (agreement->clusters.labels[0] < 0) panel.notes.push_back({"scores.noise_counts"});
  const VMeasure v = v_measure(table);
  panel.figures.insert(panel.figures.end(), {{"scores.homogeneity", v.homogeneity},
                                             {"scores.completeness", v.completeness},
                                             {"scores.v_measure", v.v_measure},
                                             {"scores.rand", rand_index(table)},
                                             {"scores.ari", adjusted_rand_index(table)}});
  show_contingency(*agreement, panel);
  if (inquiry.option("working").flag()) show_working(table, panel);
}

Run run(const Inquiry& inquiry, Panel& panel) {
  const std::vector<int> labels = result_labels(inquiry);
  co_await report_shape(inquiry, labels, panel);
  report_agreement(inquiry, labels, panel);
}

}  // namespace

Run score_shape(const Matrix& X, const std::vector<int>& labels, std::span<const int> rows,
                Metric metric, ShapeScore& score) {
  std::vector<int> kept(rows.begin(), rows.end());
  std::erase_if(kept, [&](int row) { return labels[row] < 0; });
  score = {relabel(labels, std::move(kept))};
  if (!can_score(score.clustered)) co_return;
  const Matrix points = take_rows(X, score.clustered.rows);
  co_await silhouette(points, score.clustered.codes, count(score.clustered.labels), metric,
                      score.silhouette);
  score.mean = score.silhouette.mean();
}

void name_metric(const Arguments& arguments, const char* key, Panel& panel) {
  if (read_metric(arguments).kind() == Metric::Kind::euclidean) return;
  const std::string metric = arguments.read<MetricChoice>().name;
  panel.notes.push_back({key, {{"metric", metric}}});
  panel.values.set("metric", metric);
}

std::optional<Agreement> compare_with_classes(const std::vector<int>& labels,
                                              const std::vector<int>& classes) {
  const std::vector<int> rows = labelled_rows(classes);
  if (rows.empty() || classes.size() != labels.size()) return std::nullopt;
  Relabelled by_class = relabel(classes, rows);
  Relabelled by_cluster = relabel(labels, rows);
  Contingency table(by_class.codes, by_cluster.codes);
  return Agreement{std::move(by_class), std::move(by_cluster), std::move(table)};
}

Analysis scores_analysis() {
  return {{.id = "scores", .options = {flag_option("working")}, .reads = reads::classes},
          finds_clusters,
          run};
}

}  // namespace cp::inline analysis
