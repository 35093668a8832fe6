#include "analysis/choosing/overview.hpp"

#include "calls/calls.hpp"
#include "calls/catalogue.hpp"
#include "parallel/tasks.hpp"
#include "protocol/overview.hpp"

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

/// The data sets that are small and lie in the plane.
struct Tables {
  std::vector<std::string> ids;
  Value::List points;
  std::vector<std::vector<int>> classes;

  auto fields() { return std::tie(ids, points, classes); }
};

Run generate_tables(double seed, Tables& tables) {
  for (const Function& generator : catalogue().functions) {
    if (generator.spec.id.empty()) continue;
    const Value data =
        call_function(generator, {.options = playground_values(generator.spec, {}, seed)});
    const Value& X = data.record()["X"];
    co_yield Checkpoint{};
    if (X.matrix().cols != 2 || X.matrix().rows > kMostOverviewRows) continue;
    tables.ids.push_back(generator.spec.id);
    tables.points.push_back(X);
    tables.classes.push_back(data.record()["y"].integers());
  }
}

/// A task for each algorithm and table, row by row.
struct Cells {
  Value::List algorithms;
  double seed = 0;
  Tables tables;
  using Result = OverviewCell;

  auto fields() { return std::tie(algorithms, seed, tables); }
  const std::string& algorithm_of(int task) const {
    return algorithms[task / count(tables.ids)].text();
  }

  Run run(int task, OverviewCell& cell) const {
    const Estimator& estimator = find_estimator(algorithm_of(task));
    if (!gives_labels(estimator)) co_return;
    const int table = task % count(tables.ids);
    const Value& X = tables.points[table];
    const Record chosen = true_count(estimator.spec.count_parameter(), tables.classes[table]);
    Fit fit(estimator, effective_parameters(estimator, chosen, seed, X), Given{{{"X", X}}}, true);
    co_await fit.run();
    cell = {tables.ids[table], chosen, X,
            in_order_of_rows(fit.story().frame(fit.story().steps()).labels)};
  }
};

Run overview(const Query& query, Panel& panel) {
  const auto request = from_record<OverviewRequest>(query.options);
  Cells job{request.algorithms.list(), request.seed};
  co_await generate_tables(job.seed, job.tables);
  panel.values = query.options;
  const int across = count(job.tables.ids);
  Value::List row;
  co_await run_tasks(job, {count(job.algorithms) * across}, [&](int task, OverviewCell& cell) {
    if (!cell.data.empty()) row.emplace_back(to_record(std::move(cell)));
    if ((task + 1) % across == 0) panel.values.set(job.algorithm_of(task), std::exchange(row, {}));
  });
}

}  // namespace

Analysis overview_analysis() {
  return {.spec = {.id = "overview", .fold = PanelSpec::Fold::none}, .run_alone = overview};
}

}  // namespace cp::inline analysis
