#include <algorithm>

#include "core/pace.hpp"
#include "core/rows_between.hpp"
#include "reduce/linear/declarations.hpp"
#include "reduce/linear/incremental_pca.hpp"
#include "reduce/linear/principal_axes.hpp"
#include "reduce/linear/stories.hpp"

namespace cp::inline reduce {
namespace {

constexpr Attribute<std::vector<double>> kColumnVariances{"var_"};
constexpr Attribute<double> kRowsSeen{"n_samples_seen_"};

struct Settings {
  std::optional<int> batch_size;
};

void store_state(const IncrementalPca& state, Model& model) {
  store_axes(state.axes, state.moments.rows, model);
  model.attributes.merge({kColumnVariances(state.moments.variance), kRowsSeen(state.moments.rows)});
}

Run fit_in_batches(const Arguments& arguments, Model& model) {
  constexpr int kMostSteps = 24;
  const Matrix& X = arguments.X();
  const int batch_size = arguments.read<Settings>().batch_size.value_or(5 * X.cols);
  const int size = std::min(batch_size, X.rows);
  // A last batch with fewer rows than components joins the one before it.
  const int least = std::max(arguments.read<Reduction>().n_components.integer(), 1);
  const int batches = std::max((X.rows - least) / size + 1, 1);
  const int k = read_axis_count(arguments, batches == 1 ? X.rows : size, X.cols,
                                "incremental-pca.error.components");

  IncrementalPca state;
  auto story = std::make_unique<ListedStory>();
  Pace pace;
  for (int b = 0; b < batches; ++b) {
    const int first = b * size;
    const int end = b + 1 == batches ? X.rows : first + size;
    const Matrix batch = rows_between(X, first, end);
    co_await add_batch(batch, k, state);
    if (model.watched && (b % (batches / kMostSteps + 1) == 0 || end == X.rows)) {
      tell_batch(b, first, end, state.axes, *story);
    }
    if (pace.due(1e4 + 1. * batch.rows * X.cols * X.cols)) co_yield Checkpoint{1. * end / X.rows};
  }
  store_state(state, model);
  model.attributes.set("batch_size_", batch_size);
  if (!model.watched) co_return;
  Matrix plane;
  co_await plane_of(arguments, model, plane);
  tell_projection(state.axes, std::move(plane), 4, *story);
  model.story = std::move(story);
}

Value partial_fit(const Arguments& arguments, Model& model) {
  const Matrix& X = arguments.X();
  IncrementalPca state;
  int k = model.has(kAxisCount) ? model[kAxisCount] : 0;
  if (k == 0) {
    k = read_axis_count(arguments, X.rows, X.cols, "incremental-pca.error.components");
  } else {
    const Value& given = arguments.read<Reduction>().n_components;
    if (!given.is_none() && given.integer() != k) {
      throw Error(Error::kInvalidParameter,
                  {"incremental-pca.error.changed", {{"value", given}, {"fitted", k}}});
    }
    state.moments = {model[kRowsSeen], model[kMean], model[kColumnVariances]};
    state.axes.components = model[kComponents];
    state.axes.variances = model[kVariances];
  }
  add_batch(X, k, state).finish();
  store_state(state, model);
  return {};
}

Record suggest_batches(const Arguments& arguments, const Record& /*chosen*/) {
  const Matrix& X = arguments.X();
  const int k = std::min({2, X.rows, X.cols});
  const int size =
      std::max({(X.rows + 7) / 8, arguments.read<Reduction>().n_components.integer(), k});
  return {{"n_components", k}, {"batch_size", size}};
}

}  // namespace

Estimator declare_incremental_pca() {
  Estimator estimator = principal_axes(
      "incremental-pca", "IncrementalPCA",
      {parameter(
          "batch_size", &Settings::batch_size,
          {.range = at_least(1),
           .control = {
               .place = Control::Place::main, .low = 2, .high = 1e4, .logarithmic = true}})});
  estimator.outputs.push_back(kColumnVariances);
  estimator.outputs.push_back(kRowsSeen);
  estimator.outputs.push_back({"batch_size_", "number"});
  estimator.methods.push_back({"partial_fit", {{samples_input()}, {}, "this"}, partial_fit, true});
  estimator.fit = fit_in_batches;
  estimator.suggest = suggest_batches;
  return estimator;
}

}  // namespace cp::inline reduce
