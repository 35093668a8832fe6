#include "analysis/choosing/verdict/verdict_analysis.hpp"

#include <cmath>

#include "analysis/choosing/verdict/refit.hpp"
#include "analysis/choosing/verdict/stability.hpp"
#include "analysis/choosing/verdict/verdict.hpp"
#include "analysis/diagnostics.hpp"
#include "analysis/inspection.hpp"
#include "core/pick.hpp"
#include "core/share_of_progress.hpp"
#include "protocol/packed.hpp"

namespace cp::inline analysis {
namespace {

/// With fewer rows, finding no clusters says little.
constexpr int kConvincingRows = 30;
constexpr int kMostListed = 20;

constexpr Attribute<Value> kCurve{"curve"};
constexpr Attribute<Value> kMaxK{"max_k"};
constexpr Attribute<Value> kOwn{"own"};

/// The curve of some of the points, from the memo if it has one.
Run find_curve(const Inquiry& inquiry, const std::vector<int>& rows, const GapOptions& options,
               GapCurve& curve) {
  if (inquiry.memo.has(kCurve.name)) {
    curve = unpacked<GapCurve>(inquiry.memo[kCurve.name]);
    co_return;
  }
  RandomState random(0);
  co_await gap_curve(take_rows(inquiry.points(), rows), options, random, curve);
  inquiry.memo.set(kCurve.name, packed(curve));
}

Message count_sentence(const GapCurve& curve, const Verdict& verdict, int rows) {
  if (curve.flat && curve.category_columns > 0) return {"finding.only_categories"};
  if (verdict.clusters == 1 && rows < kConvincingRows) return {"finding.few_rows"};
  const bool at_limit = verdict.clusters > 1 && verdict.clusters == count(curve.gap);
  std::string key = std::string("finding.") + verdict.kind_name();
  if (verdict.kind == Verdict::Kind::clear && verdict.gap_k > verdict.clusters) key += ".finer";
  return {at_limit ? "finding.at_least" : key, {{"clusters", verdict.clusters}}};
}

/// With a line at the fit's k, if it has one.
Chart against_k(const Inquiry& inquiry, const char* id, Message y_name, std::vector<double> y) {
  Series series{Series::Style::marked, {}, std::move(y)};
  for (int k = 1; k <= count(series.y); ++k) series.x.push_back(k);
  Chart chart{.id = id, .x_name = {"sweep.k"}, .y_name = std::move(y_name)};
  if (asks_for_count(inquiry.estimator, inquiry.arguments)) {
    const Guide guide = count_guide(inquiry);
    if (guide.at <= count(series.y)) chart.guides = {guide};
  }
  chart.series = {std::move(series)};
  return chart;
}

void show_curve(const Inquiry& inquiry, const GapCurve& curve, const Verdict& verdict,
                const char* method, Panel& panel) {
  Chart gap = against_k(inquiry, "verdict.gap", {}, curve.gap);
  gap.series[0].name = {"verdict.gap"};
  Series chance{Series::Style::line, gap.series[0].x, {}, {}, {}, {"finding.chance"}};
  for (int i = 0; i < count(curve.gap); ++i) chance.y.push_back(chance_gap(curve, i));
  gap.series.push_back(std::move(chance));
  const char* above = verdict.gap_k < count(curve.gap) ? "finding.gap.above" : "finding.gap.rising";
  gap.caption = {verdict.gap_k > 1 ? above : "finding.gap.below",
                 {{"k", verdict.gap_k}, {"method", std::string(method) + ".title"}}};
  panel.charts.push_back(std::move(gap));
  if (verdict.gap_k == 1) return;
  Chart groups = against_k(inquiry, "verdict.groups", {"verdict.groups"},
                           {curve.groups.begin(), curve.groups.begin() + verdict.gap_k});
  groups.series[0].style = Series::Style::bars;
  groups.caption = {"finding.groups.caption", {{"clusters", verdict.clusters}}};
  panel.charts.push_back(std::move(groups));
}

/// The most rows that the fit is repeated on.
int most_resampled(const Inquiry& inquiry, int clusters) {
  constexpr int kRowsForCluster = 50;
  // An algorithm that cannot hold many rows works on every pair of them.
  const bool slow = inquiry.estimator.objective.pairwise ||
                    inquiry.estimator.max_rows(inquiry.arguments, 2) < 200'000;
  if (!asks_for_count(inquiry.estimator, inquiry.arguments)) return slow ? 1000 : 10'000;
  return slow ? 1000 : std::clamp(kRowsForCluster * clusters, kVerdictRows, 10'000);
}

void show_stability(const std::vector<double>& means, std::vector<int> measured, Panel& panel) {
  const bool many = count(measured) > kMostListed;
  if (many) (measured = ascending(means, measured)).resize(kMostListed);
  Sheet& sheet = add_sheet(
      panel,
      {many ? "finding.sheet.weakest" : "finding.sheet",
       {{"resamples", kResamples}, {"stable", kStable}, {"listed", kMostListed}}},
      {word_cell("finding.cluster"), word_cell("finding.jaccard"), word_cell("finding.is")});
  for (const int label : measured) {
    const char* word = "finding.is.doubtful";
    if (means[label] >= kStable) word = "finding.is.stable";
    if (means[label] <= kDissolved) word = "finding.is.dissolved";
    add_row(sheet, {{.text = {"cards.numbered", {{"label", label}}}, .label = label},
                    {std::floor(100 * means[label]) / 100},
                    word_cell(word)});
  }
}

/// `real` is whether the points have clusters at all.
Message stability_sentence(const std::vector<double>& means, int clusters, bool real,
                           Panel& panel) {
  std::vector<int> measured;
  int stable = 0;
  for (int label = 0; label < count(means); ++label) {
    if (!std::isnan(means[label])) measured.push_back(label);
    if (means[label] >= kStable) ++stable;
  }
  if (measured.empty()) return {"finding.stability.unknown"};
  show_stability(means, measured, panel);
  const Record values{{"clusters", clusters}, {"stable", stable}};
  if (stable == 0) return {"finding.stability.none", values};
  if (stable < clusters) return {"finding.stability.some", values};
  return {real ? "finding.stability.all" : "finding.stability.slices", values};
}

Run test_stability(const Inquiry& inquiry, bool real, Panel& panel) {
  const std::vector<int> all = result_labels(inquiry);
  std::vector<char> used(std::max(std::ranges::max(all) + 1, 0));
  for (const int label : all) {
    if (label >= 0) used[label] = 1;
  }
  const int clusters = static_cast<int>(std::ranges::count(used, 1));
  if (clusters < 2) co_return panel.notes.push_back({"finding.stability.single"});
  const int most = most_resampled(inquiry, clusters);
  if (!asks_for_count(inquiry.estimator, inquiry.arguments) && count(all) > most &&
      !inquiry.query.exact) {
    if (panel.sample == 0) panel.sample = most;
    co_return panel.notes.push_back({"finding.stability.needs_all"});
  }
  Panel resampled;
  const std::vector<int> rows = inquiry.sample(most, resampled);
  if (panel.sample == 0) panel.sample = resampled.sample;
  std::vector<int> labels = pick(all, rows);
  const Arguments arguments = without_starts(inquiry.estimator, inquiry.arguments);
  RandomState random(0);
  std::vector<double> means;
  try {
    co_await cluster_stability(
        {inquiry.estimator, arguments.with_samples(take_rows(inquiry.points(), rows))},
        std::move(labels), kResamples, random, means);
  } catch (const Error&) {
    // Such as more clusters or neighbours than a resample has rows.
    means.clear();
  }
  panel.notes.push_back(stability_sentence(means, clusters, real, panel));
}

void add_assumptions(const Inquiry& inquiry, const GapCurve& curve, Panel& panel) {
  panel.notes.push_back({"finding.assumes"});
  if (curve.category_columns > 0 && !curve.flat) panel.notes.push_back({"finding.categories"});
  const Pipeline& pipeline = inquiry.pipeline;
  if (pipeline.prepared.on_reduced && !pipeline.reducer->is_linear())
    panel.notes.push_back({"finding.embedding"});
}

Run answer(const Inquiry& inquiry, Panel& panel) {
  const int points = inquiry.points().rows;
  if (points < kLeastVerdictRows) {
    panel.notes = {{"finding.few_rows"}, {"finding.stability.unknown"}};
    co_return;
  }
  const bool counts = inquiry.estimator.spec.count_parameter() != nullptr;
  if (counts && !inquiry.estimator.offers(has::lloyd_rounds)) panel.values.set("counts", true);
  const bool own = counts && inquiry.option(kOwn.name).flag();
  const std::vector<int> rows = inquiry.sample(own ? kVerdictRowsOfAlgorithm : kVerdictRows, panel);
  GapOptions options{.max_k = inquiry.option(kMaxK.name).integer()};
  Record key{{"X", inquiry.arguments.samples()}, {"rows", count(rows)}, kMaxK(options.max_k)};
  if (own) {
    const Arguments arguments = for_any_k(inquiry);
    key.set(inquiry.estimator.spec.name, Record(arguments));
    options.algorithm = {inquiry.estimator,
                         arguments.with_samples(take_rows(inquiry.points(), rows))};
  }
  inquiry.recalls(key);
  GapCurve curve;
  co_await as_share(0, 0.7, find_curve(inquiry, rows, options, curve));
  inquiry.remember(key);

  const Verdict verdict = judge(curve);
  panel.notes.push_back(count_sentence(curve, verdict, points));
  if (!curve.flat)
    show_curve(inquiry, curve, verdict, own ? inquiry.estimator.spec.id.c_str() : "kmeans", panel);
  const bool real = verdict.clusters > 1 || curve.category_columns > 0 || points < kConvincingRows;
  co_await as_share(0.7, 1, test_stability(inquiry, real, panel));
  add_assumptions(inquiry, curve, panel);
}

}  // namespace

Analysis verdict_analysis() {
  return {{.id = "verdict",
           .options = {{.name = kMaxK.name,
                        .types = takes::integer,
                        .initial = GapOptions().max_k,
                        .range = between(2, 100),
                        .control = {Control::Place::main, 3, 40}},
                       flag_option(kOwn.name, "counts")}},
          finds_clusters,
          answer};
}

Run advise_on_silhouette(const Inquiry& inquiry, int best_k, Message& caption) {
  Panel unused;
  std::vector<int> rows = inquiry.sample(kVerdictRows, unused);
  GapCurve curve;
  co_await find_curve(inquiry, rows, {}, curve);
  caption = {"silhouette.caption", {{"best", best_k}}};
  if (judge(curve).clusters > 1 || curve.category_columns > 0) co_return;
  caption.key =
      count(rows) < kConvincingRows ? "finding.silhouette.few" : "finding.silhouette.none";
}

}  // namespace cp::inline analysis
