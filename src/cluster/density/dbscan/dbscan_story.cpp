#include "cluster/density/dbscan/dbscan_story.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "cluster/density/dbscan/dbscan_tree.hpp"
#include "cluster/density/neighbourhood_story.hpp"
#include "cluster/label_counts.hpp"
#include "spatial/search/rows_within.hpp"

namespace cp::inline cluster {
namespace {

using RoleCounts = std::array<int, 4>;

RoleCounts count_roles(const std::vector<Role>& roles) {
  RoleCounts counts{};
  for (const Role role : roles) ++counts[static_cast<int>(role)];
  return counts;
}

class DbscanStory : public Story {
 public:
  DbscanStory(std::shared_ptr<const Matrix> X, DbscanOptions options, DbscanResult result,
              bool rounding_matters)
      : X_(std::move(X)),
        options_(std::move(options)),
        result_(std::move(result)),
        summary_(summarise(rounding_matters)) {}

  int steps() const override { return X_->rows + 1; }

  Run prepare() override {
    index_ = std::make_unique<NeighbourIndex>();
    co_await index_->build(*X_, options_.metric);
    DbscanResult replay{.roles = result_.roles};
    co_await grow_clusters(*index_, options_.eps, replay, &visits_);

    const KdTree& tree = index_->tree();
    weight_before_.assign(X_->rows + 1, 0);
    for (int i = 0; i < X_->rows; ++i) {
      weight_before_[i + 1] = weight_before_[i] + weight_of(tree.order()[i]);
    }
  }

  Caption caption(int step) const override {
    if (step == steps()) return {summary_};
    const auto [row, claims] = visits_.order[step - 1];
    Record values = facts_of(row, weight_around(row));
    values.set("claims", claims);
    const int claimed_at = visits_.claimed_at[row];
    if (claimed_at >= step) return {{"dbscan.step.noise", values}, 5};
    if (result_.roles[row] != Role::core) return {{"dbscan.step.border", values}, 5};
    if (claimed_at == step - 1) return {{"dbscan.step.start", values}, 3};
    return {{claims > 0 ? "dbscan.step.grow" : "dbscan.step.inside", values}, 4};
  }

  Frame frame(int step) const override {
    if (step == steps()) {
      return {.labels = result_.labels,
              .roles = result_.roles,
              .figures = figures(result_.cluster_count, result_.roles)};
    }
    Frame frame{.labels = std::vector(X_->rows, kUnassigned),
                .roles = std::vector(X_->rows, Role::unvisited)};
    for (int row = 0; row < X_->rows; ++row) {
      if (visits_.claimed_at[row] < step) frame.labels[row] = result_.labels[row];
    }
    for (int visit = 0; visit < step; ++visit) {
      const int row = visits_.order[visit].row;
      const bool claimed = frame.labels[row] >= 0;
      frame.roles[row] = claimed ? result_.roles[row] : Role::noise;
      if (!claimed) frame.labels[row] = kNoise;
    }

    const int current = visits_.order[step - 1].row;
    std::vector<int> claimed_now;
    for (int row = 0; row < X_->rows; ++row) {
      if (visits_.claimed_at[row] == step - 1) claimed_now.push_back(row);
    }
    frame.marks = neighbourhood_marks(*X_, options_.metric, current, options_.eps,
                                      frame.labels[current], claimed_now);
    frame.figures = figures(count_clusters(frame.labels), frame.roles);
    return frame;
  }

  // One scan costs less than the index, which the last step does without.
  std::optional<Insight> inspect(int row) const override {
    const std::vector<int> neighbours =
        rows_within(*X_, options_.metric, X_->point(row), options_.eps);
    double weight = 0;
    for (const int neighbour : neighbours) weight += weight_of(neighbour);
    constexpr std::array kKeys{"dbscan.inspect.core", "dbscan.inspect.border",
                               "dbscan.inspect.noise"};
    return Insight{{kKeys[static_cast<int>(result_.roles[row])], facts_of(row, weight)},
                   neighbourhood_marks(*X_, options_.metric, row, options_.eps, result_.labels[row],
                                       neighbours)};
  }

 private:
  double weight_of(int row) const { return options_.weights.empty() ? 1 : options_.weights[row]; }

  double weight_around(int row) const {
    const Matrix place = options_.metric.embed(Matrix(1, X_->cols, X_->point(row)));
    double weight = 0;
    index_->visit_within(place.row(0), Radius(options_.metric, options_.eps, place.cols),
                         [&](int begin, int end) {
                           weight += weight_before_[end] - weight_before_[begin];
                           return true;
                         });
    return weight;
  }

  Record facts_of(int row, double weight) const {
    return {{"point", row},
            {"count", weight},
            {"min_samples", options_.min_samples},
            {"cluster", result_.labels[row]}};
  }

  static std::vector<Figure> figures(int clusters, const std::vector<Role>& roles) {
    const auto [core, border, noise, unvisited] = count_roles(roles);
    return {{"figure.clusters", clusters},
            {"dbscan.figure.core", core},
            {"dbscan.figure.border", border},
            {"figure.noise", noise}};
  }

  Message summarise(bool rounding_matters) const {
    const auto [core, border, noise, unvisited] = count_roles(result_.roles);
    const char* key = rounding_matters ? "dbscan.step.rounding"
                      : core == 0      ? "dbscan.step.all_noise"
                                       : "dbscan.step.done";
    return {key,
            {{"clusters", result_.cluster_count},
             {"core", core},
             {"border", border},
             {"noise", noise},
             {"eps", options_.eps},
             {"min_samples", options_.min_samples}}};
  }

  std::shared_ptr<const Matrix> X_;
  DbscanOptions options_;
  DbscanResult result_;
  Message summary_;
  std::unique_ptr<NeighbourIndex> index_;
  DbscanVisits visits_;
  // Running totals in the order of the index.
  std::vector<double> weight_before_;
};

}  // namespace

std::unique_ptr<Story> dbscan_story(std::shared_ptr<const Matrix> X, DbscanOptions options,
                                    DbscanResult result, bool rounding_matters) {
  return std::make_unique<DbscanStory>(std::move(X), std::move(options), std::move(result),
                                       rounding_matters);
}

}  // namespace cp::inline cluster
