#include <bit>
#include <cmath>
#include <map>
#include <optional>

#include "analysis/diagnostics.hpp"
#include "analysis/inspection.hpp"
#include "analysis/learning/learning.hpp"
#include "declaration/labels.hpp"
#include "metrics/groups.hpp"
#include "pipeline/pipeline.hpp"
#include "spatial/distance.hpp"
#include "spatial/nearest_centre.hpp"

namespace cp::inline analysis {
namespace {

/// FNV-1a, a word at a time.
std::uint64_t mixed(std::uint64_t hash, std::uint32_t word) {
  return (hash ^ word) * 0x100000001b3;
}
constexpr std::uint64_t kHashStart = 0xcbf29ce484222325;

/// 30 bits. Links depend on it.
int sample_key(const Matrix& X, int row) {
  std::uint64_t hash = kHashStart;
  for (int j = 0; j < X.cols; ++j) {
    const auto bits = std::bit_cast<std::uint64_t>(X(row, j) + 0.0);
    for (int shift = 0; shift < 64; shift += 8) hash = mixed(hash, (bits >> shift) & 0xff);
  }
  return static_cast<int>((hash ^ (hash >> 30)) & ((1 << 30) - 1));
}

/// The training samples and their clusters. Samples are numbered by their place in `rows`, and a
/// vector of labels has one for each, or -1.
struct Pool {
  const Exercise& exercise;
  std::vector<int> rows;
  Matrix X;
  /// For each cluster that is not empty, its samples from the centre outwards.
  std::vector<std::vector<int>> clusters;
  /// The sample nearest each one's centre. Now and then it belongs to a neighbouring cluster.
  std::vector<int> representatives;

  Run cluster(int k) {
    KMeansResult result;
    co_await cluster_for_learning(X, k, exercise.seed, result);
    std::vector<double> distances(X.rows);
    for (int i = 0; i < X.rows; ++i)
      distances[i] = squared_distance(X.row(i), result.centres.row(result.labels[i]), X.cols);
    const Groups groups(result.labels, k);
    for (int c = 0; c < k; ++c) {
      if (groups.size(c) == 0) continue;
      clusters.push_back(ascending(distances, groups.members(c)));
      representatives.push_back(nearest_centres(take_rows(result.centres, {&c, 1}), X)[0]);
    }
  }

  /// The representatives' labels alone.
  std::vector<int> represented(const std::vector<int>& labels) const {
    std::vector<int> all(X.rows, -1);
    for (const int sample : representatives) all[sample] = labels[sample];
    return all;
  }

  /// Gives each representative's label to the closest `percent` of its cluster.
  std::vector<int> spread(const std::vector<int>& labels, int percent) const {
    std::vector<int> all(X.rows, -1);
    for (int c = 0; c < count(clusters); ++c) {
      const std::vector<int>& members = clusters[c];
      for (int rank = 0; 100 * rank <= percent * (count(members) - 1); ++rank)
        all[members[rank]] = labels[representatives[c]];
    }
    return all;
  }

  /// Leaves `learner` empty if there are no labels.
  Run teach(const std::vector<int>& labels, std::optional<Learner>& learner) const {
    std::vector<int> taught;
    std::vector<int> classes;
    for (int i = 0; i < X.rows; ++i) {
      if (labels[i] < 0) continue;
      taught.push_back(i);
      classes.push_back(labels[i]);
    }
    if (taught.empty()) co_return;
    const Matrix points = take_rows(X, taught);
    co_await learner.emplace().fit(points, classes);
  }

  /// The test rows that come out right; none without labels.
  Run score(std::vector<int> labels, Value& right) const {
    std::uint64_t hash = kHashStart;
    for (const int label : labels) hash = mixed(hash, label);
    const std::string key = std::to_string(hash);
    Record& memo = exercise.inquiry.memo;
    if (!memo.has(key)) {
      std::optional<Learner> learner;
      co_await teach(labels, learner);
      const std::vector<int>& test = exercise.split.test;
      memo.set(key, learner ? learner->right(take_rows(exercise.X, test), exercise.truth(test))
                            : Value());
    }
    right = memo[key];
  }

  int key(int sample) const {
    return sample_key(exercise.inquiry.pipeline.points.matrix(), rows[sample]);
  }
};

/// What the user has said or revealed.
struct Knowledge {
  std::vector<int> labels;
  /// The samples with a typed label that represent no cluster, in the order given.
  std::vector<int> extra;

  Knowledge(const Pool& pool, const std::vector<int>& revealed, const Value& given)
      : labels(pool.represented(revealed)) {
    if (given.is_none()) return;
    std::map<int, int> by_key;
    for (int i = 0; i < pool.X.rows; ++i) by_key[pool.key(i)] = i;
    // Of equal samples, the representative takes the label.
    for (const int sample : pool.representatives) by_key[pool.key(sample)] = sample;
    const std::vector<int> represents = pool.represented(std::vector<int>(pool.X.rows));
    const Matrix& pairs = given.matrix();
    for (int i = 0; i < pairs.rows; ++i) {
      const auto found = by_key.find(static_cast<int>(pairs(i, 0)));
      if (found == by_key.end()) continue;
      const int sample = found->second;
      if (represents[sample] < 0 && labels[sample] < 0) extra.push_back(sample);
      labels[sample] = static_cast<int>(pairs(i, 1));
    }
  }
};

Run compare_ways(const Pool& pool, const Knowledge& known, int percent, Panel& panel) {
  const std::vector<int> truth = pool.exercise.truth(pool.rows);
  const int k = count(pool.clusters);
  std::vector<int> first = truth;
  std::fill(first.begin() + k, first.end(), -1);
  const std::pair<const char*, std::vector<int>> ways[] = {
      {"few-labels.first", first},
      {"few-labels.representatives", pool.represented(known.labels)},
      {"few-labels.whole", pool.spread(known.labels, 100)},
      {"few-labels.closest", pool.spread(known.labels, percent)},
      {"few-labels.all", truth}};
  const int tests = count(pool.exercise.split.test);
  Sheet& sheet = add_accuracy_sheet(panel, "few-labels.labels", tests);
  for (const auto& [name, labels] : ways) {
    co_yield Checkpoint{(count(sheet.cells) - 1.0) / count(std::span(ways))};
    Value right;
    co_await pool.score(labels, right);
    add_accuracy(sheet, {name, {{"k", k}, {"percent", percent}}}, right, tests);
  }
}

/// Accuracy as each extra label joins the spread ones in `labels`.
Run chart_progress(const Pool& pool, const Knowledge& known, std::vector<int> labels,
                   Panel& panel) {
  const int extras = count(known.extra);
  const int before = pool.X.rows - static_cast<int>(std::ranges::count(known.labels, -1)) - extras;
  Series curve{Series::Style::marked};
  for (int i = 0; i <= extras; ++i) {
    co_yield Checkpoint{i / (extras + 1.0)};
    if (i > 0) labels[known.extra[i - 1]] = known.labels[known.extra[i - 1]];
    Value right;
    co_await pool.score(labels, right);
    if (right.is_none()) continue;
    curve.x.push_back(before + i);
    curve.y.push_back(100 * right.number() / count(pool.exercise.split.test));
  }
  const Message caption{"few-labels.curve",
                        {{"labels", before + extras}, {"percent", curve.y.back()}}};
  panel.charts.push_back({.id = "few-labels",
                          .caption = caption,
                          .series = {std::move(curve)},
                          .x_name = {"few-labels.labels"},
                          .y_name = {"learning.accuracy"}});
}

/// Finds the sample without a label of its own that the classifier is least sure of, if any.
Run offer(const Pool& pool, const Knowledge& known, const std::vector<int>& labels, Panel& panel,
          std::vector<int>& samples) {
  std::optional<Learner> learner;
  co_await pool.teach(labels, learner);
  if (!learner) co_return;
  std::vector<double> sure = learner->confidence(pool.X);
  std::map<int, int> answered;
  for (int i = 0; i < pool.X.rows; ++i) {
    if (known.labels[i] >= 0) answered[pool.key(i)] = i;
  }
  for (int i = 0; i < pool.X.rows; ++i) sure[i] = answered.contains(pool.key(i)) ? 1 : sure[i];
  const int least = static_cast<int>(std::ranges::min_element(sure) - sure.begin());
  if (!(sure[least] < 1)) co_return;
  const int row = pool.rows[least];
  samples.push_back(least);
  panel.marks.highlighted = {row};
  panel.values.merge({{"row", row},
                      {"guess", learner->predict(pool.X)[least]},
                      {"percent", std::round(100 * sure[least])}});
  if (const int truth = pool.exercise.truth({row})[0]; truth >= 0) panel.values.set("truth", truth);
}

/// A ring on each sample that is or can be labelled, and a line to each that takes its label.
void mark_spread(const Pool& pool, const Knowledge& known, const std::vector<int>& spread,
                 Marks& marks) {
  const Matrix& points = pool.exercise.inquiry.points();
  const auto place = [&](int sample) { return points.point(pool.rows[sample]); };
  const auto ring = [&](int sample) {
    marks.centres.push_back({place(sample), known.labels[sample], sample, Centre::Shape::ring});
  };
  Segments lines{.style = Segments::Style::plain};
  for (int c = 0; c < count(pool.clusters); ++c) {
    const int source = pool.representatives[c];
    ring(source);
    for (const int member : pool.clusters[c]) {
      if (member != source && spread[member] >= 0)
        add_line(lines, place(source), place(member), spread[member]);
    }
  }
  for (const int sample : known.extra) ring(sample);
  if (!lines.ends.empty()) marks.segments.push_back(std::move(lines));
}

/// Five for each true class, but at most a fifth of the samples.
int usual_k(const std::vector<int>& truth) {
  const int classes = std::max(encode_labels(truth).class_count, 2);
  return std::min({5 * classes, count(truth) / 5, 100});
}

Run few_labels(const Inquiry& inquiry, Panel& panel) {
  const Exercise exercise(inquiry, panel);
  Pool pool{exercise, exercise.split.train};
  pool.rows.insert(pool.rows.end(), exercise.unknown.begin(), exercise.unknown.end());
  pool.X = take_rows(exercise.X, pool.rows);
  std::vector<int> revealed = exercise.truth(pool.rows);
  const Value& chosen = inquiry.option("k");
  const int k = chosen.is_none() ? std::max(usual_k(revealed), 2) : chosen.integer();
  co_await pool.cluster(std::min(k, pool.X.rows));

  const bool tested = !exercise.split.test.empty();
  panel.notes.push_back({tested ? "few-labels.note" : "few-labels.untested"});
  if (std::ranges::max(revealed) >= 0) panel.values.set("revealable", true);
  if (!inquiry.option("reveal").flag()) revealed.assign(revealed.size(), -1);
  const Knowledge known(pool, revealed, inquiry.option("given"));
  const int percent = inquiry.option("closest").integer();
  std::vector<int> labels = pool.spread(known.labels, percent);
  mark_spread(pool, known, labels, panel.marks);
  if (tested) co_await compare_ways(pool, known, percent, panel);
  // A goal counts only labels that the reader gave. The cell is the representatives' percentage.
  if (tested && !inquiry.option("reveal").flag())
    panel.values.set("accuracy", panel.sheets.back().cells[2][2].value);
  if (tested && !known.extra.empty()) co_await chart_progress(pool, known, labels, panel);

  for (const int sample : known.extra) labels[sample] = known.labels[sample];
  std::vector<int> spread(exercise.X.rows, -1);
  for (int i = 0; i < pool.X.rows; ++i)
    spread[pool.rows[i]] = known.labels[i] >= 0 ? known.labels[i] : labels[i];
  const auto labelled = [](const std::vector<int>& all) {
    return count(all) - static_cast<int>(std::ranges::count(all, -1));
  };
  panel.values.merge(
      {{"given", labelled(known.labels)}, {"reached", labelled(spread)}, {"rows", count(spread)}});
  panel.values.set("spread", std::move(spread));
  std::vector<int> samples = pool.representatives;
  co_await offer(pool, known, labels, panel, samples);
  std::vector<int> keys;
  std::vector<int> shown;
  for (int& sample : samples) {
    shown.push_back(count(keys) < count(pool.clusters) ? revealed[sample] : -1);
    keys.push_back(pool.key(sample));
    sample = pool.rows[sample];
  }
  panel.values.merge(
      {{"k", count(pool.clusters)}, {"samples", samples}, {"keys", keys}, {"revealed", shown}});
}

}  // namespace

Analysis few_labels_analysis() {
  const Parameter closest{.name = "closest",
                          .types = takes::integer,
                          .initial = 20,
                          .range = between(0, 100),
                          .control = {Control::Place::main, 0, 100}};
  return {{.id = "few-labels",
           .options = {k_option(2), closest, flag_option("reveal", "revealable")},
           .reads = reads::classes},
          offers<has::lloyd_rounds>,
          few_labels};
}

}  // namespace cp::inline analysis
