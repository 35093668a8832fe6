#include "cluster/mixture/mixture_story.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

#include "cluster/mixture/expectation.hpp"
#include "spatial/distance.hpp"

namespace cp::inline cluster {
namespace {

/// Above this many responsibilities, a point takes the colour of its likeliest component alone.
constexpr double kMostShares = 2e6;

/// The components that are responsible for half a point or more.
int components_in_use(const Mixture& mixture) {
  int used = 0;
  for (const Component& component : mixture) used += component.size >= 0.5 ? 1 : 0;
  return used;
}

class MixtureStory final : public Story {
 public:
  MixtureStory(std::shared_ptr<const Matrix> X, const MixtureOptions& options, MixtureResult result)
      : X_(std::move(X)),
        result_(std::move(result)),
        span_(bounds_of(*X_).longest_side()),
        type_(options.type),
        start_(start_key(options)),
        bayesian_(options.prior.has_value()),
        starts_on_points_(options.means.empty() &&
                          (options.start == MixtureOptions::Start::kmeans_plus_plus ||
                           options.start == MixtureOptions::Start::random_from_data)) {}

  int steps() const override { return 2 * count(result_.trace); }

  Caption caption(int step) const override {
    const int k = count(result_.mixture);
    if (step == 1) return {{start_, {{"k", k}}}, 1};
    const int round = step == steps() ? count(result_.bounds) : step / 2;
    Record values{{"round", round}, {"k", k}, {"used", components_in_use(shown(step))}};
    if (round > 0) values.set("bound", result_.bounds[round - 1]);
    if (step == steps())
      return {{key(result_.converged ? "step.done" : "step.stopped"), values}, 5};
    if (step % 2 == 0) {
      values.set("rows", X_->rows);
      if (round == 1 && starts_on_points_)
        return {{"gaussian-mixture.step.expect_first", values}, 2};
      return {{key("step.expect"), values}, 2};
    }
    const auto [mover, distance] = longest_move(result_.trace[round - 1], result_.trace[round]);
    values.merge({{"mover", mover}, {"distance", distance}});
    const bool still = !bayesian_ && distance < 1e-4 * span_;
    return {{key(still ? "step.maximise_still" : "step.maximise"), values}, 3};
  }

  Frame frame(int step) const override {
    Frame frame;
    draw(shown(step), frame.marks);
    const bool last = step == steps();
    const int round = last ? count(result_.bounds) : step / 2;
    for (int c = 0; !last && step % 2 == 0 && c < count(frame.marks.centres); ++c)
      frame.marks.centres[c].next = result_.trace[round][c].mean;
    frame.figures = {{"figure.rounds", round}};
    if (bayesian_)
      frame.figures.push_back(
          {"bayesian-gaussian-mixture.figure.used", components_in_use(shown(step))});
    if (step > 1) {
      // An M step keeps the colours of the E step that it answers.
      Posterior posterior = posterior_of(*X_, last ? result_.mixture : result_.trace[round - 1]);
      // Gaussians with no width yet have no likelihood to speak of.
      if (last || round > 1 || !starts_on_points_) add_scores(posterior, frame.figures);
      const std::set<int> found(posterior.labels.begin(), posterior.labels.end());
      frame.figures.insert(frame.figures.begin(), {"figure.clusters", count(found)});
      frame.labels = std::move(posterior.labels);
      frame.shares = std::move(posterior.shares);
    }
    if (bayesian_ && round > 0) {
      frame.figures.push_back(
          {"bayesian-gaussian-mixture.figure.bound", result_.bounds[round - 1]});
    }
    frame.charts = {bayesian_ ? weights_chart(shown(step)) : likelihood_chart(round)};
    return frame;
  }

  std::optional<Insight> inspect(int row) const override {
    const Posterior posterior = posterior_of(Matrix(1, X_->cols, X_->point(row)), result_.mixture);
    const int label = posterior.labels[0];
    const Record values{{"row", row},
                        {"label", label},
                        {"percent", 100 * posterior.shares(0, label)},
                        {"density", posterior.log_densities[0]}};
    return Insight{{"gaussian-mixture.inspect", values}};
  }

 private:
  static const char* start_key(const MixtureOptions& options) {
    using Start = MixtureOptions::Start;
    if (!options.means.empty()) return "gaussian-mixture.step.start_given";
    if (options.start == Start::kmeans) return "gaussian-mixture.step.start_kmeans";
    if (options.start == Start::random) return "gaussian-mixture.step.start_random";
    return "gaussian-mixture.step.start_seeds";
  }

  static Posterior posterior_of(const Matrix& X, const Mixture& mixture) {
    Posterior posterior;
    find_posterior(X, mixture, 1.0 * X.rows * count(mixture) <= kMostShares, posterior).finish();
    return posterior;
  }

  /// Which component moved farthest, and how far.
  static std::pair<int, double> longest_move(const Mixture& before, const Mixture& after) {
    int mover = 0;
    double longest = 0;
    for (int c = 0; c < count(after); ++c) {
      const Point& mean = after[c].mean;
      const double squared = squared_distance(before[c].mean.data(), mean.data(), count(mean));
      if (squared > longest) mover = c;
      longest = std::max(longest, squared);
    }
    return {mover, std::sqrt(longest)};
  }

  std::string key(const char* name) const {
    return std::string(bayesian_ ? "bayesian-gaussian-mixture." : "gaussian-mixture.") + name;
  }

  const Mixture& shown(int step) const {
    return step == steps() ? result_.mixture : result_.trace[(step - 1) / 2];
  }

  void draw(const Mixture& mixture, Marks& marks) const {
    double mean_size = 0;
    for (const Component& component : mixture) mean_size += component.size / count(mixture);
    for (int c = 0; c < count(mixture); ++c) {
      const Component& component = mixture[c];
      const double opacity = bayesian_ ? std::min(std::sqrt(component.size / mean_size), 1.0) : 1;
      marks.ellipses.push_back({component.mean, as_square(component.covariance), c, c, opacity});
      marks.centres.push_back({.at = component.mean, .label = c, .key = c, .opacity = opacity});
    }
  }

  void add_scores(const Posterior& posterior, std::vector<Figure>& figures) const {
    if (bayesian_) return;
    const std::vector<double>& densities = posterior.log_densities;
    const double total = std::accumulate(densities.begin(), densities.end(), 0.0);
    const Criteria criteria = criteria_of(total, X_->rows, result_.mixture, type_);
    figures.push_back({"gaussian-mixture.figure.likelihood", total / X_->rows});
    figures.push_back({"gaussian-mixture.figure.bic", criteria.bic});
    figures.push_back({"gaussian-mixture.figure.aic", criteria.aic});
  }

  Chart likelihood_chart(int rounds) const {
    Series series;
    for (int round = starts_on_points_ ? 2 : 1; round <= rounds; ++round) {
      series.x.push_back(round);
      series.y.push_back(result_.bounds[round - 1]);
    }
    return {.id = "likelihood", .caption = {"gaussian-mixture.chart"}, .series = {series}};
  }

  Chart weights_chart(const Mixture& mixture) const {
    Series series{.style = Series::Style::bars};
    for (int c = 0; c < count(mixture); ++c) {
      series.x.push_back(c);
      series.y.push_back(mixture[c].weight);
      series.labels.push_back(c);
    }
    return {.id = "weights", .caption = {"bayesian-gaussian-mixture.chart"}, .series = {series}};
  }

  std::shared_ptr<const Matrix> X_;
  MixtureResult result_;
  double span_;
  CovarianceType type_;
  const char* start_;
  bool bayesian_;
  /// The first likelihood is then that of Gaussians with no width, and far off any scale.
  bool starts_on_points_;
};

}  // namespace

std::unique_ptr<Story> mixture_story(std::shared_ptr<const Matrix> X, const MixtureOptions& options,
                                     MixtureResult result) {
  return std::make_unique<MixtureStory>(std::move(X), options, std::move(result));
}

}  // namespace cp::inline cluster
