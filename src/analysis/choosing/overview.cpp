#include "analysis/choosing/overview.hpp"

#include "calls/calls.hpp"
#include "calls/catalogue.hpp"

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

Run overview(const Query& query, Panel& panel) {
  const Estimator& estimator = find_estimator(query.options["algorithm"].text());
  const double seed = query.options["seed"].number();

  Value::List cells;
  for (const Function& generator : catalogue().functions) {
    if (generator.spec.id.empty() || !gives_labels(estimator)) continue;
    const Value data =
        call_function(generator, {.options = playground_values(generator.spec, {}, seed)});
    const Value& X = data.record()["X"];
    if (X.matrix().cols != 2 || X.matrix().rows > kMostOverviewRows) continue;
    const Record chosen =
        true_count(estimator.spec.count_parameter(), data.record()["y"].integers());
    Fit fit(estimator, effective_parameters(estimator, chosen, seed, X), Given{{{"X", X}}}, true);
    co_await fit.run();
    cells.emplace_back(
        Record{{"data", generator.spec.id},
               {"chosen", chosen},
               {"X", X},
               {"labels", in_order_of_rows(fit.story().frame(fit.story().steps()).labels)}});
  }
  panel.values = query.options;
  panel.values.set("cells", std::move(cells));
}

}  // namespace

Analysis overview_analysis() {
  return {.spec = {.id = "overview", .fold = PanelSpec::Fold::none}, .run_alone = overview};
}

}  // namespace cp::inline analysis
