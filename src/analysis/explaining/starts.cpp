#include "analysis/explaining/starts.hpp"

#include "analysis/diagnostics.hpp"
#include "cluster/centroid/centre_story.hpp"
#include "cluster/centroid/declarations.hpp"
#include "core/pick.hpp"
#include "spatial/distance.hpp"
#include "spatial/nearest_centre.hpp"

namespace cp::inline analysis {
namespace {

/// The fit's starts again, one at a time from the same random stream.
Run repeat_starts(const Inquiry& inquiry) {
  KMeansOptions options = read_kmeans_options(inquiry.arguments);
  const int starts = std::exchange(options.n_init, 1);
  options.watched = true;
  RandomState random = random_state(inquiry.arguments);
  Value::List paths;
  std::vector<double> inertias;
  for (int start = 0; start < (options.seeding == Seeding::given ? 1 : starts); ++start) {
    co_yield Checkpoint{1.0 * start / starts};
    KMeansResult result;
    co_await kmeans(inquiry.points(), options, random, result);
    paths.emplace_back(Value::List(result.path.begin(), result.path.end()));
    inertias.push_back(result.inertia);
  }
  inquiry.memo = {{"paths", std::move(paths)}, {"inertias", std::move(inertias)}};
}

Run starts(const Inquiry& inquiry, Panel& panel) {
  constexpr int kMostShown = 30;
  if (!inquiry.recalls(inquiry.arguments)) co_await repeat_starts(inquiry);
  inquiry.remember(inquiry.arguments);
  const Value::List& paths = inquiry.memo["paths"].list();
  const std::vector<double>& inertias = inquiry.memo["inertias"].reals();
  const Matrix& fitted = inquiry.model[kCentres];
  const auto end_of = [&](int run) -> const Matrix& { return paths[run].list().back().matrix(); };
  int winner = 0;
  for (int run = 0; run < count(paths); ++run) {
    if (squared_shift(end_of(run), fitted) < squared_shift(end_of(winner), fitted)) winner = run;
  }
  const auto as_good = [&](double inertia) { return inertia <= inertias[winner] * (1 + 1e-9); };
  panel.notes.push_back({count(paths) > 1 ? "starts.note" : "starts.single",
                         {{"winner", winner + 1},
                          {"runs", count(paths)},
                          {"inertia", inertias[winner]},
                          {"equal", static_cast<int>(std::ranges::count_if(inertias, as_good))},
                          {"worst", std::ranges::max(inertias)}}});
  if (count(paths) > kMostShown) panel.notes.push_back({"starts.some", {{"shown", kMostShown}}});

  const Matrix some = take_rows(inquiry.points(), thinned(inquiry.points().rows, 400));
  for (int run = 0; run < count(paths); ++run) {
    if (run != winner && run >= kMostShown - (winner < kMostShown - 1 ? 0 : 1)) continue;
    const std::vector<int> colours = partners(end_of(run), fitted);
    Series cloud{.style = Series::Style::cloud, .labels = nearest_centres(some, end_of(run))};
    for (int i = 0; i < some.rows; ++i) {
      cloud.x.push_back(some(i, inquiry.axes.x));
      cloud.y.push_back(some.cols > 1 ? some(i, inquiry.axes.y) : 0);
      cloud.labels[i] = colours[cloud.labels[i]];
    }
    const Record values{{"run", run + 1}, {"inertia", inertias[run]}};
    const bool shown = inquiry.option("run").integer() == run + 1;
    panel.charts.push_back(
        {.id = "starts." + std::to_string(run + 1),
         .caption = {run == winner ? "starts.winner" : "starts.loser", values},
         .series = {std::move(cloud)},
         .guides = {{shown ? 0 : run + 1.0, {"starts.run", values}, "run"}},
         .size = shown ? Chart::Size::chosen_thumbnail : Chart::Size::thumbnail});
    for (int c = 0; shown && c < std::min(fitted.rows, kMostTrails); ++c) {
      Trail trail{Matrix(0, fitted.cols), colours[c], fitted.rows + c};
      for (const Value& centres : paths[run].list())
        trail.places.append_row(centres.matrix().row(c));
      panel.marks.centres.push_back(
          {end_of(run).point(c), colours[c], trail.key, Centre::Shape::ring});
      panel.marks.trails.push_back(std::move(trail));
    }
    co_yield Checkpoint{};
  }
}

}  // namespace

std::vector<int> thinned(int rows, int most) {
  std::vector<int> taken;
  for (int row = 0; row < rows; row += 1 + (rows - 1) / most) taken.push_back(row);
  return taken;
}

std::vector<int> partners(const Matrix& centres, const Matrix& targets) {
  const std::vector<int> nearest = nearest_centres(centres, targets);
  std::vector<double> gaps(centres.rows);
  for (int c = 0; c < centres.rows; ++c)
    gaps[c] = distance_between(centres, c, targets, nearest[c]);
  std::vector<int> free = numbers_below(targets.rows);
  std::vector<int> found(centres.rows);
  for (const int c : ascending(gaps, free)) {
    nearest_among(centres.row(c), 1, targets, free, &found[c]);
    std::erase(free, found[c]);
  }
  return found;
}

Analysis starts_analysis() {
  const Parameter run{.name = "run", .types = takes::integer, .initial = 0, .range = at_least(0)};
  return {{"starts", {run}}, offers<has::lloyd_rounds>, starts};
}

}  // namespace cp::inline analysis
