// Scores by hand: a point's silhouette, the inertia, and the Rand index.
#include <cmath>

#include "analysis/exercises/by_hand_topic.hpp"
#include "analysis/explaining/merge_stages.hpp"
#include "cluster/centroid/kmeans/cluster_sums.hpp"
#include "cluster/label_counts.hpp"
#include "metrics/contingency.hpp"
#include "metrics/silhouette.hpp"

namespace cp::inline analysis {
namespace {

using Rows = std::vector<int>;

/// The same groups, numbered from 0 without gaps. `missing` is the refusal for a point in none.
Rows without_gaps(Rows labels, const char* missing) {
  if (labels.empty() || std::ranges::min(labels) < 0) refuse_exercise({missing});
  auto members = members_of(labels);
  std::erase(members, Rows{});
  for (int group = 0; group < count(members); ++group) {
    for (const int row : members[group]) labels[row] = group;
  }
  return labels;
}

Rows clusters_of(const Inquiry& fitted) {
  return without_gaps(result_labels(fitted), "by-hand.error.noise");
}

/// k-means starts on the first points, which are in random order.
Instance clustered(Matrix points, int k) {
  const Matrix starts(k, 2, Point(points.row(0), points.row(k)));
  return {std::move(points), {{"n_clusters", k}, {"init", starts}}};
}

bool no_cluster_below(const Inquiry& fitted, int size) {
  const auto members = members_of(fitted.model[kLabels]);
  return count(members) == fitted.model[kCentres].rows &&
         std::ranges::all_of(members, [&](const Rows& rows) { return count(rows) >= size; });
}

Instance draw_silhouette(RandomState& random, const Arguments& /*author*/) {
  const int rows = draw_whole(random, 7, 8);
  return clustered(draw_grouped(random, rows, 3, 1), 3);
}

Silhouette silhouette_of(const Matrix& X, const Rows& labels) {
  Silhouette result;
  silhouette(X, labels, count_clusters(labels), Metric(), result).finish();
  return result;
}

/// Of the points that are not alone in their cluster, the worst placed and the best, ascending.
Rows silhouette_rows(const Rows& labels, const Silhouette& scores) {
  Rows rows;
  for (int row = 0; row < count(labels); ++row) {
    if (std::ranges::count(labels, labels[row]) > 1) rows.push_back(row);
  }
  const auto [worst, best] =
      std::ranges::minmax(rows, {}, [&](int row) { return scores.values[row]; });
  return {std::min(worst, best), std::max(worst, best)};
}

bool silhouette_instructive(const Inquiry& fitted) {
  constexpr double kLeastContrast = 0.3;
  if (!no_cluster_below(fitted, 2)) return false;
  const Rows& labels = fitted.model[kLabels];
  const Silhouette scores = silhouette_of(fitted.points(), labels);
  const Rows rows = silhouette_rows(labels, scores);
  return std::abs(scores.values[rows[0]] - scores.values[rows[1]]) >= kLeastContrast;
}

Quiz ask_silhouette(const Inquiry& fitted) {
  const Matrix& X = fitted.points();
  const Precision precision(X);
  const Rows labels = clusters_of(fitted);
  const auto members = members_of(labels);
  if (count(members) < 2 || count(members) == X.rows)
    refuse_exercise({"by-hand.error.silhouette", {{"clusters", count(members)}, {"rows", X.rows}}});
  const Silhouette scores = silhouette_of(X, labels);
  const Value groups = named_groups(labels);
  Quiz quiz{.points = X,
            .intro = {"by-hand.clusters", {{"groups", groups}}},
            .finished = {.labels = labels}};
  for (const int row : silhouette_rows(labels, scores)) {
    const Point at = X.point(row);
    const auto add = [&](const std::string& part, Record given, Record working, const Rows& others,
                         double right, double tolerance) {
      given.merge({{"point", row}, {"at", precision.shown(at)}});
      working.merge(
          {{"points", others}, {"distances", distances_to(X, others, at)}, {"value", right}});
      const std::string key = "by-hand.silhouette." + part;
      quiz.questions.push_back(
          number_question({.title = {"by-hand.silhouette.title", {{"point", row}}},
                           .label = {key + ".label"},
                           .prompt = {key, std::move(given)},
                           .board = {.labels = labels, .marks = {.highlighted = {row}}},
                           .working = {key + ".working", std::move(working)},
                           .measures = measures_to(X, others, at)},
                          right, tolerance));
    };
    Rows mates = members[labels[row]];
    std::erase(mates, row);
    add("a", {{"groups", groups}}, {}, mates, scores.a[row], precision.of_distance());

    auto others = members;
    others.erase(others.begin() + labels[row]);
    const auto mean_distance = [&](const Rows& rows) {
      return linkage_distance(X, Metric(), "average", {row}, rows);
    };
    Value::List means;
    for (const Rows& rows : others) means.emplace_back(mean_distance(rows));
    add("b", {{"groups", groups}},
        {{"others", Value::List(others.begin(), others.end())}, {"means", means}},
        std::ranges::min(others, {}, mean_distance), scores.b[row], precision.of_distance());

    const Record both{{"a", scores.a[row]}, {"b", scores.b[row]}};
    add("s", both, both, {}, scores.values[row], kShareTolerance);
  }
  return quiz;
}

Instance draw_inertia(RandomState& random, const Arguments& /*author*/) {
  const int rows = draw_whole(random, 6, 8);
  return clustered(draw_grouped(random, rows, 2, 0), 2);
}

bool has_three_a_cluster(const Inquiry& fitted) {
  return no_cluster_below(fitted, 3);
}

Quiz ask_inertia(const Inquiry& fitted) {
  const Matrix& X = fitted.points();
  const Precision precision(X);
  const Rows labels = clusters_of(fitted);
  const auto members = members_of(labels);
  const Matrix means = ClusterSums(X, {}, labels, count(members)).means();
  Quiz quiz{X, {"by-hand.clusters", {{"groups", named_groups(labels)}}}};
  Board board{.labels = labels};
  Value::List sums;
  for (int c = 0; c < means.rows; ++c) {
    const Matrix points = take_rows(X, members[c]);
    const Point mean = means.point(c);
    const Message title{"by-hand.inertia.title", {{"cluster", c}, {"points", members[c]}}};
    Record given{{"points", members[c]}, {"places", precision.shown(points)}};
    board.marks.highlighted = members[c];
    quiz.questions.push_back(mean_question({.title = title,
                                            .label = {"by-hand.inertia.mean.label"},
                                            .prompt = {"by-hand.inertia.mean", given},
                                            .board = board},
                                           X, members[c], mean));
    board.marks.centres.push_back({.at = mean, .label = c, .key = c});
    given.set("mean", precision.shown(mean));
    Value::List squares;
    for (const int row : members[c])
      squares.emplace_back(squared_distance(X.row(row), mean.data(), 2));
    const double sum = inertia_of(points, {}, Rows(points.rows, c), means);
    sums.emplace_back(precision.shown_squares(sum));
    quiz.questions.push_back(
        number_question({.title = title,
                         .label = {"by-hand.inertia.squares.label"},
                         .prompt = {"by-hand.inertia.squares", given},
                         .board = board,
                         .working = {"by-hand.inertia.squares.working",
                                     {{"squares", squares}, {"sum", sums.back()}}},
                         .measures = measures_to(X, members[c], mean)},
                        sum, precision.of_squares()));
  }
  board.marks.highlighted.clear();
  const double inertia = inertia_of(X, {}, labels, means);
  quiz.questions.push_back(
      number_question({.title = {"by-hand.inertia.total.title"},
                       .label = {"kmeans.figure.inertia"},
                       .prompt = {"by-hand.inertia.total", {{"sums", sums}}},
                       .board = board,
                       .working = {"by-hand.inertia.total.working",
                                   {{"sums", sums}, {"sum", precision.shown_squares(inertia)}}}},
                      inertia, precision.of_squares()));
  quiz.finished = std::move(board);
  return quiz;
}

Instance draw_rand(RandomState& random, const Arguments& /*author*/) {
  const int rows = draw_whole(random, 6, 7);
  Instance instance = clustered(draw_grouped(random, rows, 2, 0), 2);
  // The classes are bands from left to right, which the clusters need not follow.
  const int first = draw_whole(random, 2, 5);
  const int second = first + draw_whole(random, 2, 6);
  for (int row = 0; row < rows; ++row) {
    const double x = instance.points(row, 0);
    instance.classes.push_back((x > first ? 1 : 0) + (x > second ? 1 : 0));
  }
  return instance;
}

// All four kinds of pair occur.
bool rand_instructive(const Inquiry& fitted) {
  if (!no_cluster_below(fitted, 2)) return false;
  const PairCounts pairs =
      count_pairs({without_gaps(fitted.classes, "by-hand.error.classes"), fitted.model[kLabels]});
  return std::min({pairs.both, pairs.neither, pairs.only_classes, pairs.only_clusters}) > 0;
}

Quiz ask_rand(const Inquiry& fitted) {
  const Matrix& X = fitted.points();
  const Rows labels = clusters_of(fitted);
  const Rows classes = without_gaps(fitted.classes, "by-hand.error.classes");
  const Contingency table(classes, labels);
  // It counts each pair in both orders.
  const PairCounts twice = count_pairs(table);
  const Record given{{"groups", named_groups(labels)}, {"classes", named_groups(classes)}};
  const Record counts{{"rows", X.rows}, {"together", twice.both / 2}, {"apart", twice.neither / 2}};
  Value::List shared;
  for (const Contingency::Cell& cell : table.cells) {
    Rows rows;
    for (int row = 0; row < X.rows; ++row) {
      if (classes[row] == cell.true_class && labels[row] == cell.cluster) rows.push_back(row);
    }
    shared.emplace_back(std::move(rows));
  }
  Record working = counts;
  working.merge({{"shared", shared},
                 {"pairs", X.rows * (X.rows - 1) / 2},
                 {"only_clusters", twice.only_clusters / 2},
                 {"only_classes", twice.only_classes / 2},
                 {"index", rand_index(table)}});
  Quiz quiz{.points = X, .intro = {"by-hand.rand.intro", given}, .finished = {.labels = labels}};
  const auto add = [&](const std::string& part, const Record& values, double tolerance) {
    const std::string key = "by-hand.rand." + part;
    quiz.questions.push_back(number_question({.title = {"by-hand.rand.title"},
                                              .label = {key + ".label"},
                                              .prompt = {key, values},
                                              .board = quiz.finished,
                                              .working = {key + ".working", working}},
                                             working[part].number(), tolerance));
  };
  add("together", given, 0);
  add("apart", given, 0);
  add("index", counts, kShareTolerance);
  return quiz;
}

}  // namespace

Topic silhouette_topic() {
  return {"silhouette",           finds_clusters, draw_silhouette,
          silhouette_instructive, nullptr,        ask_silhouette};
}

Topic inertia_topic() {
  return {"inertia", finds_clusters, draw_inertia, has_three_a_cluster, nullptr, ask_inertia};
}

Topic rand_topic() {
  return {"rand", finds_clusters, draw_rand, rand_instructive, nullptr, ask_rand};
}

}  // namespace cp::inline analysis
