#include <numeric>

#include "analysis/choosing/verdict/choose_k.hpp"
#include "analysis/choosing/verdict/refit.hpp"
#include "analysis/choosing/verdict/stability.hpp"
#include "analysis/choosing/verdict/verdict.hpp"
#include "analysis/diagnostics.hpp"
#include "calls/catalogue.hpp"
#include "core/pick.hpp"
#include "core/sample_rows.hpp"
#include "core/share_of_progress.hpp"
#include "core/validate.hpp"
#include "declaration/pausable.hpp"

namespace cp::inline analysis {
namespace {

struct Settings {
  /// None, or a record of one field: a class's name, and its parameters.
  Value estimator;
  int n_resamples = 0;
  std::optional<int> max_samples;
};

/// The given estimator, or else k-means, with its arguments checked for `X`.
PortableFit read_estimator(const Settings& settings, const Value& X) {
  const Field given = settings.estimator.is_none() ? Field{"KMeans", Record{{"n_init", 10}}}
                                                   : *settings.estimator.record().begin();
  const Estimator& estimator = find_estimator(given.name);
  if (!finds_clusters(estimator))
    throw Error(Error::kInvalidParameter, {"library.error.clusterer"});
  const Fit fit(estimator, given.value.record(), {{{"X", X}}}, false);
  for (const Parameter& parameter : estimator.spec.parameters) {
    const Value& value = fit.arguments()[parameter.name];
    if (value.is_text() && value.text().starts_with("precomputed"))
      throw Error(Error::kInvalidParameter, {"library.error.resampling_table"});
  }
  return {estimator, fit.arguments()};
}

void require_enough_rows(const Matrix& X) {
  if (X.rows >= kLeastVerdictRows) return;
  throw Error(Error::kInvalidData,
              {"library.error.few_rows", {{"rows", X.rows}, {"least", kLeastVerdictRows}}});
}

/// Adds the `labels` of a fit, and their `stability`.
Run add_stability(PortableFit fit, int resamples, RandomState& random, Record& result) {
  const Arguments& arguments = fit.arguments();
  const Value& own_seed = seed_of(arguments);
  auto seed = static_cast<std::uint32_t>(own_seed.number());
  if (own_seed.is_none() && arguments.has("random_state")) seed = draw_seeds(random, 1)[0];
  std::vector<int> labels;
  co_await as_share(0, 0.1, refit(fit, arguments.X(), 0, seed, labels));
  std::vector<double> means;
  co_await as_share(0.1, 1, cluster_stability(fit, labels, resamples, random, means));
  result.merge({{"labels", std::move(labels)}, {"stability", std::move(means)}});
}

Run stability_of_fit(const Arguments& arguments, Value& value) {
  const auto settings = arguments.read<Settings>();
  require_enough_rows(arguments.X());
  RandomState random = random_state(arguments);
  Record result;
  co_await add_stability(read_estimator(settings, arguments.samples()), settings.n_resamples,
                         random, result);
  value = std::move(result);
}

Run choose_k(const Arguments& arguments, Value& value) {
  const auto settings = arguments.read<Settings>();
  const Matrix& X = arguments.X();
  require_enough_rows(X);
  const bool own = !settings.estimator.is_none() &&
                   find_estimator(settings.estimator.record().begin()->name).spec.count_parameter();
  const int most = settings.max_samples.value_or(own ? kVerdictRowsOfAlgorithm : kVerdictRows);
  std::vector<int> rows = sample_rows(X.rows, most, random_state(arguments));
  const Value sample = take_rows(X, rows);
  const bool counts = own || settings.estimator.is_none();
  PortableFit fit = read_estimator(settings, counts ? sample : arguments.samples());
  const Estimator& estimator = fit.estimator();
  if (counts) fit = {estimator, for_any_k(estimator, fit.arguments())};

  auto options = arguments.read<GapOptions>();
  if (own) options.algorithm = fit;
  RandomState random = random_state(arguments);
  GapCurve curve;
  co_await as_share(0, 0.8, gap_curve(sample.matrix(), options, random, curve));
  if (curve.flat && curve.category_columns > 0)
    throw Error(Error::kInvalidData, {"finding.only_categories"});
  const Verdict verdict = judge(curve);
  std::vector<int> ks(curve.gap.size());
  std::iota(ks.begin(), ks.end(), 1);
  Record result{{"n_clusters", verdict.clusters},
                {"verdict", verdict.kind_name()},
                {"k", std::move(ks)},
                {"gap", curve.gap},
                {"gap_error", curve.error},
                {"gap_k", verdict.gap_k},
                {"groups", curve.groups},
                {"n_samples", count(rows)}};

  if (counts) {
    Arguments chosen = fit.arguments();
    chosen.set(estimator.spec.count_parameter()->name, verdict.clusters);
    fit = {estimator, chosen};
  } else {
    rows = numbers_below(X.rows);
  }
  if (counts && verdict.clusters == 1) {
    result.merge({{"labels", std::vector<int>(rows.size())}, {"stability", Point()}});
  } else {
    co_await as_share(0.8, 1, add_stability(fit, settings.n_resamples, random, result));
  }
  result.set("sample_indices", std::move(rows));
  value = std::move(result);
}

Parameters stability_options() {
  return {parameter("estimator", &Settings::estimator, {.types = takes::options | takes::none}),
          parameter("n_resamples", &Settings::n_resamples,
                    {.initial = kResamples, .range = between(1, 1000)}),
          random_state_parameter()};
}

}  // namespace

void declare_choose_k(Catalogue& catalogue) {
  const GapOptions usual;
  Parameters options = stability_options();
  options.insert(
      options.end(),
      {parameter("max_k", &GapOptions::max_k, {.initial = usual.max_k, .range = between(2, 100)}),
       parameter("n_references", &GapOptions::n_references,
                 {.initial = usual.n_references, .range = between(5, 1000)}),
       parameter("max_samples", &Settings::max_samples, {.range = at_least(kLeastVerdictRows)})});
  catalogue.add(Function{.spec = {.name = "_choose_k", .parameters = std::move(options)},
                         .inputs = {samples_input()},
                         .call = pausable<choose_k>()});
  catalogue.add(Function{.spec = {.name = "_cluster_stability", .parameters = stability_options()},
                         .inputs = {samples_input()},
                         .call = pausable<stability_of_fit>()});
}

}  // namespace cp::inline analysis
