#include <cmath>

#include "analysis/inspection.hpp"
#include "analysis/learning/learning.hpp"
#include "declaration/labels.hpp"
#include "linalg/products.hpp"
#include "reduce/linear/pca.hpp"
#include "spatial/distance.hpp"

namespace cp::inline analysis {
namespace {

constexpr int kFolds = 3;
constexpr int kCandidates[] = {1, 2, 3, 4, 6, 10, 15, 20, 30, 40, 50, 75, 100};

Matrix distances_to(const Matrix& X, const Matrix& centres) {
  Matrix distances(X.rows, centres.rows);
  for (int i = 0; i < X.rows; ++i) {
    for (int c = 0; c < centres.rows; ++c)
      distances(i, c) = std::sqrt(squared_distance(X.row(i), centres.row(c), X.cols));
  }
  return distances;
}

/// One kind of features, tried on one exercise.
struct Trial {
  const Exercise& exercise;
  bool centres;

  /// The most features that so many training rows allow.
  int limit(int rows) const { return centres ? rows : std::min(rows, exercise.X.cols); }

  /// How many test rows come out right with `k` features, or with the columns if `k` is 0. `fold`
  /// is -1 for the exercise's own split.
  Run score(int k, int fold, int& right) const {
    Record& memo = exercise.inquiry.memo;
    const std::string key =
        std::to_string(k) + (centres || k == 0 ? 'c' : 'p') + std::to_string(fold);
    if (!memo.has(key)) {
      const Split split = fold < 0 ? exercise.split : fold_rows(fold);
      Matrix train = take_rows(exercise.X, split.train);
      Matrix test = take_rows(exercise.X, split.test);
      if (k > 0) co_await transform(k, train, test);
      const std::vector<int> classes = exercise.truth(split.train);
      Learner learner;
      co_await learner.fit(train, classes);
      memo.set(key, learner.right(test, exercise.truth(split.test)));
    }
    right = memo[key].integer();
  }

  Split fold_rows(int fold) const {
    const std::vector<int>& rows = exercise.split.train;
    Split split =
        fold_split(stratified_folds(encode_labels(exercise.truth(rows)).codes, kFolds), fold);
    for (int& row : split.train) row = rows[row];
    for (int& row : split.test) row = rows[row];
    return split;
  }

  Run transform(int k, Matrix& train, Matrix& test) const {
    if (centres) {
      KMeansResult result;
      co_await exercise.cluster(train, k, result);
      for (Matrix* each : {&train, &test}) *each = distances_to(*each, result.centres);
    } else {
      const PcaOptions options{.n_components = k};
      RandomState random(exercise.seed);
      PcaResult result;
      co_await pca(train, options, random, result);
      for (Matrix* each : {&train, &test}) *each = projected(*each, result.mean, result.components);
    }
  }
};

/// Cross-validates each candidate on the training rows, and charts the means.
Run search(const Trial& trial, Panel& panel, int& best) {
  std::vector<Split> folds;
  int most = trial.exercise.X.rows;
  for (int fold = 0; fold < kFolds; ++fold) {
    folds.push_back(trial.fold_rows(fold));
    most = std::min(most, trial.limit(count(folds.back().train)));
  }
  Series curve{Series::Style::marked};
  double work = 0;
  for (const int k : kCandidates) {
    if (k > most) break;
    curve.x.push_back(k);
    work += kFolds * k;
  }
  Matrix scores(count(curve.x), kFolds);
  double done = 0;
  for (int i = 0; i < scores.rows; ++i) {
    for (int fold = 0; fold < kFolds; ++fold) {
      co_yield Checkpoint{done / work};
      int right = 0;
      co_await trial.score(kCandidates[i], fold, right);
      scores(i, fold) = 100.0 * right / count(folds[fold].test);
      done += kCandidates[i];
    }
  }
  const FoldSummary summary = summarise_folds(scores);
  curve.y = summary.means;
  best = kCandidates[summary.best];
  panel.charts.push_back(
      {.id = "preprocessing",
       .caption = {"preprocessing.best", {{"k", best}, {"percent", summary.means[summary.best]}}},
       .series = {std::move(curve)},
       .x_name = {"preprocessing.option.k"},
       .y_name = {"learning.accuracy"}});
}

Run preprocessing(const Inquiry& inquiry, Panel& panel) {
  const Exercise exercise(inquiry, panel);
  const int tests = count(exercise.split.test);
  if (tests == 0) throw Error(Error::kInvalidData, {"preprocessing.error.classes"});
  const Trial trial{exercise, inquiry.option("features").is("centres")};
  const int rows = count(exercise.split.train);
  const Value& chosen = inquiry.option("k");
  const int usual = trial.centres ? std::min(50, rows / 5) : std::min(30, exercise.X.cols / 2);
  const int k = std::clamp(chosen.is_none() ? usual : chosen.integer(), 1, trial.limit(rows));
  panel.values = {{"k", k}};
  panel.notes.push_back({"preprocessing.note"});

  std::vector<int> counts{0, k};
  if (inquiry.option("search").flag()) {
    int best = 0;
    co_await search(trial, panel, best);
    panel.charts[0].guides = {{1.0 * k, {"sweep.chosen", {{"k", k}}}, "k", true, true}};
    if (best != k) counts.push_back(best);
  }
  Sheet& sheet = add_accuracy_sheet(panel, "preprocessing.option.features", tests);
  for (const int each : counts) {
    int right = 0;
    co_await trial.score(each, -1, right);
    const char* name = each == 0       ? "preprocessing.columns"
                       : trial.centres ? "preprocessing.centres"
                                       : "preprocessing.components";
    add_accuracy(sheet, {name, {{"k", each == 0 ? exercise.X.cols : each}}}, right, tests);
  }
}

}  // namespace

Analysis preprocessing_analysis() {
  const Parameter features{.name = "features",
                           .initial = "centres",
                           .choices = {"centres", "components"},
                           .control = {Control::Place::main}};
  return {{.id = "preprocessing",
           .options = {features, k_option(1), flag_option("search")},
           .reads = reads::classes,
           .only_if = "table"},
          offers<has::lloyd_rounds>,
          preprocessing};
}

}  // namespace cp::inline analysis
