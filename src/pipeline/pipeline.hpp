#pragma once

#include <memory>
#include <string>
#include <vector>

#include "pipeline/transformer.hpp"
#include "protocol/messages.hpp"

// What happens to the points before a model sees them: they are scaled, and then reduced.
namespace cp::inline pipeline {

/// The way from one model's points to its input, and to the plot.
struct Pipeline {
  Value points;
  std::vector<std::string> column_names;
  /// Each is null if that stage is skipped.
  std::shared_ptr<Transformer> scaler;
  std::shared_ptr<Transformer> reducer;
  /// In novelty mode, the number of rows that the stages are fitted on; otherwise 0.
  int trained = 0;
  /// What each stage makes of all the rows.
  Value rescaled;
  Value reduced;
  Prepared prepared;

  const Value& scaled() const { return scaler ? rescaled : points; }
  /// What the model sees.
  const Value& input() const { return prepared.on_reduced ? reduced : scaled(); }
  /// The columns that the plot chooses from.
  const Value& viewed() const { return prepared.embedded ? reduced : scaled(); }
  /// The plot's axes, if they are among the model's columns.
  Axes input_axes() const {
    return prepared.on_reduced == prepared.embedded ? prepared.axes : Axes{};
  }

  /// The rows of some stage's result that a detector trains on.
  Value training(const Value& rows) const;

  /// Brings marks onto the plot from the scaled or the reduced columns. Those that have no true
  /// place there are left out.
  void project(Marks& marks, bool from_reduced) const;
  /// Adds the reducer's charts to a step of the model, and its axes if the plot can show them.
  void annotate(Frame& frame) const;
  /// Gives a step of the reducer an entry for each row that it was not fitted on.
  void complete(Frame& frame, bool last) const;
};

/// Builds pipelines, and keeps the latest of each stage for the next request that can use it.
class PipelineCache {
 public:
  /// `request` has its points. `outcome.prepared` describes as much as succeeded, even if a stage
  /// throws.
  Run prepare(const FitRequest& request, Pipeline& pipeline, Outcome& outcome);

 private:
  Value measured_;
  double spread_ratio_ = 1;
  std::shared_ptr<Transformer> scaler_;
  std::shared_ptr<Transformer> reducer_;
};

/// Leads the guides of a reducer's charts to its parameters rather than to the model's.
void claim_guides(std::vector<Chart>& charts);

}  // namespace cp::inline pipeline
