#include "analysis/explaining/predictor.hpp"

#include "cluster/density/dbscan/dbscan_attributes.hpp"
#include "cluster/label_counts.hpp"

namespace cp::inline analysis {

std::shared_ptr<const KnnVoters> knn_voters_of(const Inquiry& inquiry) {
  using Kept = std::shared_ptr<const KnnVoters>;

  const bool core_only =
      inquiry.estimator.offers(has::core_points) && inquiry.option("voters").is("core");
  const Kept* kept = inquiry.model.cache.find<Kept>();
  if (kept != nullptr && (*kept)->core_only == core_only) return *kept;

  const std::vector<int> labels = result_labels(inquiry);
  std::vector<int> rows = core_only ? inquiry.model[kCoreRows] : std::vector<int>();
  for (int row = 0; row < count(labels) && !core_only; ++row) {
    if (labels[row] >= 0) rows.push_back(row);
  }
  auto made = std::make_shared<KnnVoters>(
      KnnVoters{core_only, take_rows(inquiry.points(), rows), {}, count_clusters(labels)});
  for (const int row : rows) made->labels.push_back(labels[row]);
  if (!rows.empty()) made->index.emplace(made->points, read_metric(inquiry.arguments));
  return inquiry.model.cache.keep<Kept>(made);
}

Parameters vote_options() {
  using enum Control::Place;
  return {{.name = "neighbors",
           .types = takes::integer,
           .initial = 5,
           .range = between(1, 1000),
           .control = {.place = main, .low = 1, .high = 50, .only_if = "voted"}},
          {.name = "voters",
           .initial = "core",
           .choices = {"core", "clustered"},
           .control = {.place = main, .only_if = "cores"}},
          flag_option("noise", "voted"),
          {.name = "distance",
           .types = takes::real | takes::none,
           .range = above(0),
           .control = {main, 0.005, 0.6, true, Control::Unit::span, "distance"}}};
}

}  // namespace cp::inline analysis
