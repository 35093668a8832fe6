#include "reduce/manifold/tsne/tsne.hpp"

#include <algorithm>
#include <cmath>

#include "core/parameter.hpp"
#include "reduce/manifold/tsne/tsne_affinities.hpp"
#include "reduce/manifold/tsne/tsne_forces.hpp"

namespace cp::inline reduce {
namespace {

constexpr int kRoundsPerCheck = 50;
/// Beyond this, the weights of pairs would vanish.
constexpr double kFurthest = 1e50;

struct Phase {
  int last_round = 0;
  double exaggeration = 1;
  double momentum = 0;
};

class Descent {
 public:
  Descent(const SparseMatrix& joint, const TsneOptions& options, TsneResult& result)
      : joint_(joint), options_(options), result_(result), places_(result.embedding) {}

  Run run(Phase phase) {
    velocities_.assign(places_.data.size(), 0);
    gains_.assign(places_.data.size(), 1);
    double best = kInfinity;
    int best_round = 0;
    while (result_.rounds < phase.last_round) {
      const int round = result_.rounds + 1;
      const bool checked = round % kRoundsPerCheck == 0;
      co_await measure(checked, result_.film.wants(result_.rounds));
      co_await attraction(joint_, places_, pulls_);
      const double gradient_norm = move(phase);
      result_.rounds = round;
      co_yield Checkpoint{1.0 * round / options_.max_iter};
      if (!checked) continue;
      if (gradient_norm <= options_.min_grad_norm) break;
      // While attraction is exaggerated, the divergence is not what is being lowered.
      if (result_.divergence < best || round <= kExaggeratedRounds) {
        best = result_.divergence;
        best_round = round;
      } else if (round - best_round > options_.n_iter_without_progress) {
        break;
      }
    }
  }

  /// Finds the repulsion at the present places, and the divergence if it is checked or filmed.
  Run measure(bool checked, bool filmed) {
    require_in_reach();
    co_await repulsion(places_, options_.exact ? 0 : options_.angle, repulsion_);
    if (!checked && !filmed) co_return;
    co_await divergence(joint_, places_, repulsion_.total_weight, result_.divergence);
    if (filmed) result_.film.add(result_.rounds, result_.divergence, places_);
  }

 private:
  void require_in_reach() const {
    const auto in_reach = [](double x) { return std::abs(x) < kFurthest; };
    if (std::all_of(places_.data.begin(), places_.data.end(), in_reach)) return;
    throw Error(Error::kInvalidParameter, {"tsne.error.diverged", {{"limit", kFurthest}}});
  }

  /// Returns the norm of the gradient, with its gains.
  double move(const Phase& phase) {
    const double factor = 2 + 2.0 / degrees_of_freedom(places_.cols);
    const double pull = factor * phase.exaggeration;
    const double push = factor / repulsion_.total_weight;
    double squares = 0;
    for (int i = 0; i < count(gains_); ++i) {
      const double slope = pull * pulls_.data[i] - push * repulsion_.pushes.data[i];
      const bool downhill = velocities_[i] * slope < 0;
      gains_[i] = std::max(downhill ? gains_[i] + 0.2 : gains_[i] * 0.8, 0.01);
      const double step = gains_[i] * slope;
      velocities_[i] = phase.momentum * velocities_[i] - options_.learning_rate * step;
      places_.data[i] += velocities_[i];
      squares += step * step;
    }
    return std::sqrt(squares);
  }

  const SparseMatrix& joint_;
  const TsneOptions& options_;
  TsneResult& result_;
  Matrix& places_;
  Matrix pulls_;
  Repulsion repulsion_;
  std::vector<double> velocities_;
  std::vector<double> gains_;
};

Run find_affinities(const Matrix& X, const TsneOptions& options, NeighbourTable& neighbours,
                    SparseMatrix& joint) {
  const int wanted = options.exact ? X.rows : static_cast<int>(3 * options.perplexity + 1);
  const NeighbourIndex index(X, options.metric);
  co_await index.all_nearest(std::min(wanted, X.rows - 1), neighbours);
  co_await joint_probabilities(neighbours, options.perplexity, joint);
}

}  // namespace

Run tsne(const Matrix& X, Matrix start, const TsneOptions& options, TsneResult& result) {
  result = {std::move(start)};
  SparseMatrix joint;
  co_await find_affinities(X, options, result.neighbours, joint);
  if (options.watched) {
    result.film = Film(X.rows, options.max_iter);
  } else {
    result.neighbours = {};
  }
  Descent descent(joint, options, result);
  co_await descent.run({kExaggeratedRounds, options.early_exaggeration, 0.5});
  result.exaggerated_rounds = result.rounds;
  co_await descent.run({options.max_iter, 1, 0.8});
  co_await descent.measure(true, true);
}

}  // namespace cp::inline reduce
