#include "analysis/analysis.hpp"

#include "core/sample_rows.hpp"

namespace cp::inline analysis {

std::vector<int> Inquiry::sample(int most, Panel& panel) const {
  const int rows = points().rows;
  const int wanted = query.exact ? rows : std::min(rows, most);
  if (wanted < rows) panel.sample = wanted;
  return sample_rows(rows, wanted, RandomState(0));
}

bool Inquiry::recalls(const Record& key) const {
  if (memo["_key"] == Value(key)) return true;
  memo = {};
  return false;
}

bool always(const Estimator& /*estimator*/) {
  return true;
}

bool has_objective(const Estimator& estimator) {
  return !estimator.objective.figure.empty();
}

bool gives_labels(const Estimator& estimator) {
  return has_output(estimator, kLabels.name) || find_method(estimator, "predict") != nullptr;
}

bool finds_clusters(const Estimator& estimator) {
  return estimator.spec.kind == Spec::Kind::cluster && gives_labels(estimator);
}

}  // namespace cp::inline analysis
