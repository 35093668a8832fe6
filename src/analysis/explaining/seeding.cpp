#include <cmath>

#include "analysis/diagnostics.hpp"
#include "analysis/explaining/starts.hpp"
#include "cluster/centroid/centre_story.hpp"
#include "cluster/centroid/declarations.hpp"
#include "spatial/distance.hpp"
#include "spatial/nearest_centre.hpp"

namespace cp::inline analysis {
namespace {

Run seeding(const Inquiry& inquiry, Panel& panel) {
  const Matrix& X = inquiry.points();
  const int k = inquiry.arguments.read<KMeansOptions>().n_clusters;
  if (k < 2 || !inquiry.arguments.read<KMeansStart>().init.is("k-means++"))
    throw Error(Error::kInvalidParameter, {"seeding.unused"});
  // Step c + 1 places centre c.
  const int step = inquiry.query.step;
  const bool placing = step >= 1 && step <= k;
  const int centre =
      placing ? std::min(step, k - 1) : std::min(inquiry.option("centre").integer(), k - 1);
  const Frame placed = inquiry.story().frame(centre + 1);
  const int picked = placed.marks.highlighted[0];
  Matrix earlier(0, X.cols);
  for (int c = 0; c < centre; ++c) {
    earlier.append_row(placed.marks.centres[c].at.data());
    if (!placing) panel.marks.centres.push_back({earlier.point(c), c, c, Centre::Shape::ring});
  }
  std::vector<int> nearest;
  co_await find_nearest_centres(X, earlier, nearest);
  const double total = inertia_of(X, {}, nearest, earlier);
  if (total == 0) throw Error(Error::kInvalidData, {"seeding.no_room"});
  std::vector<double> chances(X.rows);
  for (int row = 0; row < X.rows; ++row)
    chances[row] = squared_distance(X.row(row), earlier.row(nearest[row]), X.cols) / total;

  const std::vector<int> rows = ascending(chances, inquiry.sample(5000, panel));
  Series bars{.style = Series::Style::bars, .rows = rows};
  for (const int row : rows) {
    bars.x.push_back(count(bars.x));
    bars.y.push_back(100 * chances[row]);
    bars.labels.push_back(nearest[row]);
  }
  const double widest = 0.035 * bounds_of(X).longest_side();
  const double most = std::ranges::max(chances);
  for (const int row : thinned(X.rows, 500))
    panel.marks.balls.push_back({X.point(row), widest * std::sqrt(chances[row] / most), -1, row});
  panel.marks.highlighted = {picked};
  panel.notes.push_back({"seeding.note",
                         {{"centre", centre},
                          {"row", picked},
                          {"chance", 100 * chances[picked]},
                          {"trials", 2 + std::floor(std::log(k))}}});
  panel.charts.push_back({.id = "seeding",
                          .caption = {"seeding.caption"},
                          .series = {std::move(bars)},
                          .guides = {{100.0 / X.rows, {"seeding.uniform"}}},
                          .y_name = {"seeding.axis"}});
  panel.values.set("centre", centre);
}

}  // namespace

Analysis seeding_analysis() {
  const Parameter centre{.name = "centre",
                         .types = takes::integer,
                         .initial = 1,
                         .range = at_least(1),
                         .control = {Control::Place::main, 1, 11}};
  return {{"seeding", {centre}, reads::step | reads::story}, offers<has::lloyd_rounds>, seeding};
}

}  // namespace cp::inline analysis
