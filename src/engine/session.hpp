#pragma once

#include <list>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "calls/calls.hpp"
#include "pipeline/pipeline.hpp"
#include "protocol/messages.hpp"

namespace cp {

/// The worker's side of one element: it answers requests in time slices, and keeps the points and
/// each model's fit for the requests that follow.
class Session {
 public:
  /// With `may_refer`, a slow fit that has to share the time with another is given up, and its
  /// reply says `kCrowded`.
  explicit Session(bool may_refer = false) : may_refer_(may_refer) {}

  void receive(Request request);
  bool busy() const { return !tasks_.empty(); }
  /// Works for about that long on the most urgent request. Returns its answer if it is done, or now
  /// and then a report of its progress.
  std::optional<Reply> work(double milliseconds);

 private:
  struct Task {
    Request request;
    Reply reply;
    std::unique_ptr<Run> run;
    double worked_ms = 0;
    double reported_ms = 0;

    /// The time spent on a model's fit, without that of the stages before it.
    double fitting_ms() const;
  };
  struct Fitted {
    std::shared_ptr<Fit> fit;
    Pipeline pipeline;
    /// The result's, while the reducer's steps are told in their colours.
    std::vector<int> labels;

    Fit& narrated() const { return pipeline.prepared.reducer_steps ? pipeline.reducer->fit : *fit; }
    Shot shoot(int step) const;
  };
  /// A model's last finished fit, which a change of the view does not repeat.
  struct Latest {
    Record key;
    std::shared_ptr<Fit> fit;
    Record parameters;
    std::optional<double> milliseconds;
  };

  bool is_better_elsewhere(const Task& task) const;
  Run answer(Request& request, Reply& reply);
  Run fit(FitRequest& request, Reply& reply);
  Run analyse(const QueryRequest& request, Reply& reply);
  /// Gives the request the points of its recipe.
  void generate(FitRequest& request);

  bool may_refer_;
  Value points_;
  SharedColumns own_columns_;
  Stage generated_from_;
  Value generated_;
  PipelineCache pipelines_;
  std::map<int, Fitted> fitted_;
  std::map<int, Latest> latest_;
  /// By model and analysis.
  std::map<std::pair<int, std::string>, Record> memos_;
  /// Last, because its runs refer to the rest.
  std::list<Task> tasks_;
};

UiCatalogue ui_catalogue();

}  // namespace cp
