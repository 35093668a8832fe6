#include "analysis/diagnostics.hpp"
#include "analysis/explaining/starts.hpp"
#include "cluster/centroid/centre_story.hpp"
#include "cluster/centroid/declarations.hpp"
#include "core/clock.hpp"
#include "core/rounding.hpp"

namespace cp::inline analysis {
namespace {

/// The fit's arguments that `estimator` shares with it.
Arguments shared_arguments(const Inquiry& inquiry, const Estimator& estimator) {
  Record shared;
  for (const char* name : {"n_clusters", "init", "n_init", "random_state"})
    shared.set(name, inquiry.arguments[name]);
  Arguments arguments;
  arguments.add(estimator.spec.name, estimator.spec.parameters, shared);
  return arguments.with_samples(inquiry.arguments.samples());
}

/// Only its own work is timed, and a quick fit is repeated, because a browser's clock is coarse.
Run timed_fit(const Estimator& estimator, Arguments arguments, Model& model, double& milliseconds) {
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
  const Estimator kmeans = declare_kmeans();
  co_await timed_fit(kmeans, shared_arguments(inquiry, kmeans), full, full_ms);
  co_yield Checkpoint{0.5};
  co_await timed_fit(inquiry.estimator, inquiry.arguments, mini, mini_ms);
  const std::vector<int> partner = partners(mini[kCentres], full[kCentres]);
  const std::vector<int>& full_labels = full[kLabels];
  const std::vector<int>& mini_labels = mini[kLabels];
  std::vector<int>& differing = panel.marks.highlighted;
  for (int row = 0; row < count(full_labels); ++row) {
    if (partner[mini_labels[row]] != full_labels[row]) differing.push_back(row);
  }
  panel.notes.push_back({"mini-batch.note"});
  panel.figures = {{"mini-batch.full_time", full_ms},
                   {"mini-batch.mini_time", mini_ms},
                   {"mini-batch.full_inertia", full[kInertia]},
                   {"mini-batch.mini_inertia", mini[kInertia]},
                   {"mini-batch.differing", count(differing)}};
}

}  // namespace

Analysis mini_batch_analysis() {
  return {{"mini-batch"}, offers<has::batches>, race};
}

}  // namespace cp::inline analysis
