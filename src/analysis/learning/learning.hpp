#pragma once

#include "analysis/analysis.hpp"
#include "classify/linear_classifier.hpp"
#include "classify/splits.hpp"
#include "cluster/centroid/kmeans/kmeans.hpp"
#include "declaration/arguments.hpp"
#include "declaration/labels.hpp"

// Clustering in the service of a classifier (docs/using/few-labels.md).
namespace cp::inline analysis {

/// `preprocessing`: test accuracy on the columns, against distances to centres or components.
Analysis preprocessing_analysis();

/// `few-labels`: learning from one label a cluster. The option `given` has a row for each label
/// that was typed: the sample's key and its class. A key comes from the sample's values, so a label
/// stays with its sample when rows come and go. The answer's values `samples`, `keys` and
/// `revealed` have an entry for each of the `k` representatives, and then perhaps one for the least
/// sure sample, which also has a `row`, a `guess`, a `percent` and, if known, a `truth`.
/// `spread` has the label that each point ends up with, or -1: `given` labels have `reached` so
/// many of the `rows`.
Analysis few_labels_analysis();

/// The scaled points, of which a quarter of those with a true class are held out for testing.
struct Exercise {
  Exercise(const Inquiry& inquiry, Panel& panel);

  /// The true classes of some rows, -1 where unknown.
  std::vector<int> truth(const std::vector<int>& rows) const;

  const Inquiry& inquiry;
  const Matrix& X;
  std::uint32_t seed;
  Split split;
  /// The rows without a true class.
  std::vector<int> unknown;
};

/// k-means as every exercise runs it.
Run cluster_for_learning(const Matrix& points, int k, std::uint32_t seed, KMeansResult& result);

/// One-vs-rest logistic regression, for classes with any numbers. Taught one, it always says so.
class Learner {
 public:
  Run fit(const Matrix& X, const std::vector<int>& classes);
  std::vector<int> predict(const Matrix& X) const;
  /// The probability of each row's likeliest class.
  std::vector<double> confidence(const Matrix& X) const;
  /// How many rows it gets right.
  int right(const Matrix& X, const std::vector<int>& truth) const;

 private:
  EncodedLabels labels_;
  LinearClassifier classifier_;
};

/// Starts the table of accuracies on `tests` rows.
Sheet& add_accuracy_sheet(Panel& panel, const char* heading, int tests);
/// `right` is none while there is nothing to learn from.
void add_accuracy(Sheet& sheet, Message name, const Value& right, int tests);

/// The option `k`, which follows the data until it is set.
Parameter k_option(double low);

}  // namespace cp::inline analysis
