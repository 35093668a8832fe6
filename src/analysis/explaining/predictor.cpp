#include "analysis/explaining/predictor.hpp"

#include "cluster/density/dbscan/dbscan_attributes.hpp"
#include "cluster/label_counts.hpp"
#include "core/pick.hpp"

namespace cp::inline analysis {

bool only_cores_vote(const Inquiry& inquiry) {
  return inquiry.estimator.offers(has::core_points) && inquiry.option("voters").is("core");
}

std::vector<int> voting_rows(const Inquiry& inquiry, const std::vector<int>& labels) {
  return only_cores_vote(inquiry) ? inquiry.model[kCoreRows] : labelled_rows(labels);
}

double noise_distance(const Inquiry& inquiry) {
  if (!inquiry.option("noise").flag()) return kInfinity;
  if (const Value& given = inquiry.option("distance"); given.is_number()) return given.number();
  // Of DBSCAN, or of OPTICS when it is cut like DBSCAN.
  if (const Value& eps = inquiry.arguments["eps"]; eps.is_number()) return eps.number();
  return bounds_of(inquiry.points()).longest_side() / 10;
}

std::shared_ptr<const KnnVoters> knn_voters_of(const Inquiry& inquiry) {
  using Kept = std::shared_ptr<const KnnVoters>;

  const bool core_only = only_cores_vote(inquiry);
  const Kept* kept = inquiry.model.cache.find<Kept>();
  if (kept != nullptr && (*kept)->core_only == core_only) return *kept;

  const std::vector<int> labels = result_labels(inquiry);
  const std::vector<int> rows = voting_rows(inquiry, labels);
  auto made = std::make_shared<KnnVoters>(KnnVoters{core_only, take_rows(inquiry.points(), rows),
                                                    pick(labels, rows), count_clusters(labels)});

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
