#include "analysis/choosing/overview.hpp"

#include "calls/calls.hpp"
#include "calls/catalogue.hpp"
#include "parallel/tasks.hpp"

namespace cp::inline analysis {
namespace {

constexpr int kMostOverviewRows = 1000;

Record true_count(const Parameter* parameter, const std::vector<int>& classes) {
  const int clusters = classes.empty() ? 1 : std::ranges::max(classes) + 1;
  if (parameter == nullptr || clusters < 2) return {};
  return {{parameter->name, clusters}};
}

/// Renumbers the clusters as they first occur, so that equal results get equal colours.
std::vector<int> in_order_of_rows(std::vector<int> labels) {
  std::vector<int> renumbered(std::max(std::ranges::max(labels), 0) + 1, -1);
  int next = 0;
  for (int& label : labels) {
    if (label >= 0 && renumbered[label] < 0) renumbered[label] = next++;
    if (label >= 0) label = renumbered[label];
  }
  return labels;
}

/// A task for each function of the catalogue. Those that make no small table in the plane give
/// none.
struct FitEachTable {
  std::string algorithm;
  double seed = 0;
  using Result = Value;

  auto fields() { return std::tie(algorithm, seed); }

  Run run(int task, Value& cell) const {
    const Estimator& estimator = find_estimator(algorithm);
    const Function& generator = catalogue().functions[task];
    if (generator.spec.id.empty() || !gives_labels(estimator)) co_return;
    const Value data =
        call_function(generator, {.options = playground_values(generator.spec, {}, seed)});
    const Value& X = data.record()["X"];
    if (X.matrix().cols != 2 || X.matrix().rows > kMostOverviewRows) co_return;
    const Record chosen =
        true_count(estimator.spec.count_parameter(), data.record()["y"].integers());
    Fit fit(estimator, effective_parameters(estimator, chosen, seed, X), Given{{{"X", X}}}, true);
    co_await fit.run();
    cell = Record{{"data", generator.spec.id},
                  {"chosen", chosen},
                  {"X", X},
                  {"labels", in_order_of_rows(fit.story().frame(fit.story().steps()).labels)}};
  }
};

Run overview(const Query& query, Panel& panel) {
  FitEachTable job{query.options["algorithm"].text(), query.options["seed"].number()};
  Value::List cells;
  co_await run_tasks(job, {count(catalogue().functions)}, [&](int /*task*/, const Value& cell) {
    if (!cell.is_none()) cells.push_back(cell);
  });
  panel.values = query.options;
  panel.values.set("cells", std::move(cells));
}

}  // namespace

Analysis overview_analysis() {
  return {.spec = {.id = "overview", .fold = PanelSpec::Fold::none}, .run_alone = overview};
}

}  // namespace cp::inline analysis
