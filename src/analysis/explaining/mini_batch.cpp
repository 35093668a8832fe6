#include "analysis/diagnostics.hpp"
#include "analysis/explaining/starts.hpp"
#include "cluster/centroid/centre_story.hpp"
#include "cluster/centroid/declarations.hpp"
#include "core/clock.hpp"
#include "core/rounding.hpp"
#include "core/validate.hpp"

namespace cp::inline analysis {
namespace {

/// Fits with the parameters that `estimator` shares with the fit. Only its own work is timed, and a
/// quick fit is repeated, because a browser's clock is coarse.
Run timed_fit(const Inquiry& inquiry, Estimator estimator, Model& model, double& milliseconds) {
  Record arguments = checked(estimator.spec.name, estimator.spec.parameters, {});
  arguments.set("X", inquiry.arguments["X"]);
  for (const char* name : {"n_clusters", "init", "n_init", "random_state"})
    arguments.set(name, inquiry.arguments[name]);
  if (estimator.spec.id == inquiry.estimator.spec.id) arguments = inquiry.arguments;
  arguments.set("compute_labels", true);
  double spent = 0;
  int repeats = 0;
  for (; spent < 30; ++repeats) {
    Run run = estimator.fit(arguments, model = {});
    for (bool going = true; going;) {
      const double start = now_ms();
      going = run.advance();
      spent += now_ms() - start;
      co_yield Checkpoint{};
    }
  }
  milliseconds = round_to_digits(spent / repeats, 2);
}

Run race(const Inquiry& inquiry, Panel& panel) {
  Model full;
  Model mini;
  double full_ms = 0;
  double mini_ms = 0;
  co_yield Checkpoint{0};
  co_await timed_fit(inquiry, declare_kmeans(), full, full_ms);
  co_yield Checkpoint{0.5};
  co_await timed_fit(inquiry, declare_mini_batch_kmeans(), mini, mini_ms);
  const std::vector<int> partner = partners(centres_of(mini), centres_of(full));
  const std::vector<int>& full_labels = full.attributes["labels_"].integers();
  const std::vector<int>& mini_labels = mini.attributes["labels_"].integers();
  std::vector<int>& differing = panel.marks.highlighted;
  for (int row = 0; row < count(full_labels); ++row) {
    if (partner[mini_labels[row]] != full_labels[row]) differing.push_back(row);
  }
  panel.notes.push_back({"mini-batch.note"});
  panel.figures = {{"mini-batch.full_time", full_ms},
                   {"mini-batch.mini_time", mini_ms},
                   {"mini-batch.full_inertia", full.attributes["inertia_"]},
                   {"mini-batch.mini_inertia", mini.attributes["inertia_"]},
                   {"mini-batch.differing", count(differing)}};
}

}  // namespace

Analysis mini_batch_analysis() {
  return {{"mini-batch"},
          [](const Estimator& estimator) { return estimator.spec.name == "MiniBatchKMeans"; },
          race};
}

}  // namespace cp::inline analysis
