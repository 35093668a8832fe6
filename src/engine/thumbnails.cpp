#include "engine/thumbnails.hpp"

#include <cmath>

#include "engine/session.hpp"

namespace cp {
namespace {

constexpr int kDots = 130;

Reply fitted(const std::string& data, Stage algorithm) {
  Session session;
  session.receive({FitRequest{{.recipe = {{data}}, .algorithm = std::move(algorithm)}, true}});
  Value generated;
  while (true) {
    std::optional<Reply> reply = session.work(1000);
    if (reply && !reply->generated.is_none()) generated = reply->generated;
    if (!reply || reply->progress < 1) continue;
    reply->generated = generated;
    return *reply;
  }
}

/// Some of the points, on a grid of whole numbers, which is a small download.
Thumbnail thumbnail_of(const std::string& id, const Reply& reply, bool labelled) {
  const Prepared& prepared = reply.outcome.prepared;
  const Matrix& X =
      (prepared.places.is_none() ? reply.generated.record()["X"] : prepared.places).matrix();
  // A sheet that is rolled up shows its shape from the end.
  const int upright = prepared.solid ? 2 : 1;
  const double unit = bounds_of(X).longest_side() / 100;
  const std::vector<int>& labels = reply.shot.frame.labels;
  Thumbnail thumbnail{id, Matrix(0, 2)};
  for (int i = 0; i < std::min(kDots, X.rows); ++i) {
    const int row = i * X.rows / std::min(kDots, X.rows);
    thumbnail.places.append_row(
        Point{std::round(X(row, 0) / unit), std::round(X(row, upright) / unit)}.data());
    if (labelled) thumbnail.labels.push_back(labels.empty() ? 0 : labels[row]);
  }
  return thumbnail;
}

}  // namespace

std::vector<Thumbnail> make_thumbnails(const UiCatalogue& catalogue) {
  std::vector<Thumbnail> all;
  all.reserve(catalogue.datasets.size() + catalogue.algorithms.size());
  for (const Spec& spec : catalogue.datasets)
    all.push_back(thumbnail_of(spec.id, fitted(spec.id, {catalogue.algorithms[0].id}), false));
  for (const Spec& spec : catalogue.algorithms) {
    Stage stage{spec.id};
    const Value classes =
        fitted(spec.best_data, {catalogue.algorithms[0].id}).generated.record()["y"];
    if (const Parameter* clusters = spec.count_parameter())
      stage.chosen.set(clusters->name, std::max(std::ranges::max(classes.integers()) + 1, 1));
    all.push_back(thumbnail_of(spec.id, fitted(spec.best_data, stage), true));
  }
  return all;
}

}  // namespace cp
