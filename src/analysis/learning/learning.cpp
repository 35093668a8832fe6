#include "analysis/learning/learning.hpp"

#include <cmath>

#include "analysis/inspection.hpp"
#include "classify/logistic.hpp"
#include "declaration/labels.hpp"
#include "pipeline/pipeline.hpp"

namespace cp::inline analysis {
namespace {

constexpr int kMostRows = 5000;
constexpr int kMostClasses = 100;
/// With fewer true classes than this, nothing is held out.
constexpr int kLeastLabelled = 8;

}  // namespace

Exercise::Exercise(const Inquiry& inquiry, Panel& panel)
    : inquiry(inquiry),
      X(inquiry.pipeline.scaled().matrix()),
      seed(static_cast<std::uint32_t>(seed_of(inquiry.arguments).number())) {
  std::vector<int> known;
  for (const int row : inquiry.sample(kMostRows, panel))
    (truth({row})[0] < 0 ? unknown : known).push_back(row);
  if (const int rows = count(known); rows < kLeastLabelled) {
    split.train = std::move(known);
  } else {
    const int tests = (rows + 3) / 4;
    RandomState random(seed);
    split = shuffled_split({rows, rows - tests, tests}, random);
    for (int& row : split.train) row = known[row];
    for (int& row : split.test) row = known[row];
  }
  const Record key{{"X", inquiry.pipeline.scaled()},
                   {"classes", inquiry.classes},
                   {"seed", 1.0 * seed},
                   {"sample", panel.sample}};
  if (!inquiry.recalls(key)) inquiry.remember(key);
}

std::vector<int> Exercise::truth(const std::vector<int>& rows) const {
  std::vector<int> classes = rows;
  for (int& each : classes) each = each < count(inquiry.classes) ? inquiry.classes[each] : -1;
  return classes;
}

Run cluster_for_learning(const Matrix& points, int k, std::uint32_t seed, KMeansResult& result) {
  const KMeansOptions options{.n_clusters = k};
  RandomState random(seed);
  co_await kmeans(points, options, random, result);
}

Run Learner::fit(const Matrix& X, const std::vector<int>& classes) {
  labels_ = encode_labels(classes);
  if (labels_.class_count > kMostClasses)
    throw Error(Error::kTooLarge, {"learning.error.classes", {{"limit", kMostClasses}}});
  if (labels_.class_count < 2) co_return;
  const LogisticOptions options;
  LogisticResult result;
  co_await fit_one_vs_rest(X, labels_.codes, labels_.class_count, options, result);
  classifier_ = std::move(result.classifier);
}

std::vector<int> Learner::predict(const Matrix& X) const {
  return labels_
      .decode(labels_.class_count < 2 ? std::vector<int>(X.rows)
                                      : best_classes(classifier_.scores(X)))
      .integers();
}

std::vector<double> Learner::confidence(const Matrix& X) const {
  std::vector<double> highest(X.rows, 1);
  if (labels_.class_count < 2) return highest;
  const Matrix shares = one_vs_rest_probabilities(classifier_.scores(X));
  for (int i = 0; i < X.rows; ++i) highest[i] = *std::max_element(shares.row(i), shares.row(i + 1));
  return highest;
}

int Learner::right(const Matrix& X, const std::vector<int>& truth) const {
  return X.empty() ? 0 : static_cast<int>(std::lround(X.rows * share_correct(truth, predict(X))));
}

Sheet& add_accuracy_sheet(Panel& panel, const char* heading, int tests) {
  return add_sheet(panel, {"learning.caption", {{"rows", tests}}},
                   {word_cell(heading), word_cell("learning.right"), word_cell("learning.share")});
}

void add_accuracy(Sheet& sheet, Message name, const Value& right, int tests) {
  if (right.is_none()) {
    add_row(sheet, {{.text = std::move(name)}, {"–"}, {"–"}});
    return;
  }
  const double percent = std::round(1000 * right.number() / tests) / 10;
  add_row(sheet, {{.text = std::move(name)}, {right}, {percent}});
}

Parameter k_option(double low) {
  return {.name = "k",
          .types = takes::integer | takes::none,
          .range = between(low, 200),
          .control = {Control::Place::main, low, 100}};
}

}  // namespace cp::inline analysis
