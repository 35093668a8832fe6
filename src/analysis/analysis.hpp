#pragma once

#include <vector>

#include "calls/calls.hpp"
#include "declaration/declaration.hpp"
#include "pipeline/pipeline.hpp"

// An analysis answers a question about a fitted model with a `Panel` (core/panel.hpp).
namespace cp::inline analysis {

struct Inquiry {
  const Estimator& estimator;
  /// The fit's: `X` and every parameter.
  const Arguments& arguments;
  /// Its attributes and story must be left as they are.
  Model& model;
  /// `query.options` holds every declared option, with defaults filled in.
  const Query& query;
  /// The true class of each point, -1 if unknown; or empty.
  const std::vector<int>& classes;
  Axes axes;
  /// This analysis's own, and kept from one fit to the next, for work that an edit need not repeat.
  Record& memo;
  /// How the table became `X` (pipeline/pipeline.hpp).
  const Pipeline& pipeline;
  /// Null unless the analysis reads them.
  const OwnColumns* columns = nullptr;

  const Matrix& points() const { return arguments.X(); }
  const Story& story() const { return *model.story; }
  const Value& option(std::string_view name) const { return query.options[name]; }

  /// The rows to work on, ascending: all of them if there are at most `most` or the query is exact,
  /// or else always the same random `most`, which `panel` then owns up to.
  std::vector<int> sample(int most, Panel& panel) const;
  /// Whether `memo` was filled for this very key. If not it is emptied, and once it is complete
  /// `remember` marks it.
  bool recalls(const Record& key) const;
  void remember(const Record& key) const { memo.set("_key", key); }
};

struct Analysis {
  PanelSpec spec;
  bool (*applies)(const Estimator& estimator) = nullptr;
  /// Marks are in data units with all columns, as a story's are. An `Error` is shown in the panel.
  Run (*run)(const Inquiry& inquiry, Panel& panel) = nullptr;
  /// Whether its marks are on the plot's axes instead.
  bool flat_marks = false;
  /// In place of `applies` and `run`, for a question that needs no fit. No algorithm lists it.
  Run (*run_alone)(const Query& query, Panel& panel) = nullptr;
};

/// In the order of their folds.
using Analyses = std::vector<Analysis>;

/// Declares those of this build of the engine (src/editions).
void declare_analyses(Analyses& analyses);

// For `Analysis::applies`.
bool always(const Estimator& estimator);
template <unsigned capability>
bool offers(const Estimator& estimator) {
  return estimator.offers(capability);
}
bool has_objective(const Estimator& estimator);
/// A density estimate, for one, does not.
bool gives_labels(const Estimator& estimator);
/// It gives labels, and they are not a detector's.
bool finds_clusters(const Estimator& estimator);

}  // namespace cp::inline analysis
