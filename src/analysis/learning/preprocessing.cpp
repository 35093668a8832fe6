#include <cmath>

#include "analysis/inspection.hpp"
#include "analysis/learning/learning.hpp"
#include "core/pick.hpp"
#include "declaration/labels.hpp"
#include "linalg/products.hpp"
#include "parallel/tasks.hpp"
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

/// A number of features, or 0 for the columns themselves, on one split of the rows.
struct Attempt {
  int k = 0;
  Split split;
  std::vector<int> train_classes;
  std::vector<int> test_classes;

  auto fields() { return std::tie(k, split.train, split.test, train_classes, test_classes); }
};

/// A task for each attempt, which gives how many test rows come out right.
struct Attempts {
  Shared<Matrix> X;
  bool centres = false;
  std::uint32_t seed = 0;
  std::vector<Attempt> all;
  using Result = int;

  auto fields() { return std::tie(X, centres, seed, all); }

  Run run(int task, int& right) const {
    co_yield Checkpoint{0};
    const Attempt& attempt = all[task];
    Matrix train = take_rows(*X, attempt.split.train);
    Matrix test = take_rows(*X, attempt.split.test);
    if (attempt.k > 0) co_await transform(attempt.k, train, test);
    Learner learner;
    co_await learner.fit(train, attempt.train_classes);
    right = learner.right(test, attempt.test_classes);
  }

  Run transform(int k, Matrix& train, Matrix& test) const {
    if (centres) {
      KMeansResult result;
      co_await cluster_for_learning(train, k, seed, result);
      for (Matrix* each : {&train, &test}) *each = distances_to(*each, result.centres);
    } else {
      const PcaOptions options{.n_components = k};
      RandomState random(seed);
      PcaResult result;
      co_await pca(train, options, random, result);
      for (Matrix* each : {&train, &test}) *each = projected(*each, result.mean, result.components);
    }
  }
};

/// One kind of features, tried on one exercise. Fold -1 is the exercise's own split.
struct Trial {
  const Exercise& exercise;
  bool centres;

  /// The most features that so many training rows allow.
  int limit(int rows) const { return centres ? rows : std::min(rows, exercise.X.cols); }

  std::string key(int k, int fold) const {
    return std::to_string(k) + (centres || k == 0 ? 'c' : 'p') + std::to_string(fold);
  }

  /// Of what has been scored.
  int right(int k, int fold) const { return exercise.inquiry.memo[key(k, fold)].integer(); }

  /// Tries each number of features, the last first, on each fold, unless it has before.
  Run score(std::vector<int> ks, std::vector<int> folds) const {
    Record& memo = exercise.inquiry.memo;
    Attempts job{Shared(exercise.X), centres, exercise.seed};
    std::vector<std::string> keys;
    for (int i = count(ks) - 1; i >= 0; --i) {
      for (const int fold : folds) {
        if (memo.has(key(ks[i], fold))) continue;
        const Split split = fold < 0 ? exercise.split : fold_rows(fold);
        job.all.push_back({ks[i], split, exercise.truth(split.train), exercise.truth(split.test)});
        keys.push_back(key(ks[i], fold));
      }
    }
    co_await run_tasks(job, {count(keys)}, [&](int task, int hits) { memo.set(keys[task], hits); });
  }

  Split fold_rows(int fold) const {
    const std::vector<int>& rows = exercise.split.train;
    Split split =
        fold_split(stratified_folds(encode_labels(exercise.truth(rows)).codes, kFolds), fold);
    for (int& row : split.train) row = rows[row];
    for (int& row : split.test) row = rows[row];
    return split;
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
  std::vector<int> ks;
  for (const int k : kCandidates) {
    if (k <= most) ks.push_back(k);
  }
  curve.x.assign(ks.begin(), ks.end());
  co_await trial.score(ks, numbers_below(kFolds));
  Matrix scores(count(ks), kFolds);
  for (int i = 0; i < scores.rows; ++i) {
    for (int fold = 0; fold < kFolds; ++fold)
      scores(i, fold) = 100.0 * trial.right(ks[i], fold) / count(folds[fold].test);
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
  co_await trial.score(counts, std::vector(1, -1));
  Sheet& sheet = add_accuracy_sheet(panel, "preprocessing.option.features", tests);
  for (const int each : counts) {
    const int right = trial.right(each, -1);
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
