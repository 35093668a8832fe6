#pragma once

#include <memory>

#include "core/story.hpp"
#include "reduce/manifold/embedding.hpp"

// t-SNE (van der Maaten and Hinton 2008; van der Maaten 2014), on scikit-learn's schedule: gradient
// descent with momentum and a gain for each coordinate, with exaggerated attraction at first. A
// round is near O(n × perplexity). The descent magnifies rounding, so the picture differs from
// scikit-learn's, while the divergence is as low.
namespace cp::inline reduce {

inline constexpr int kExaggeratedRounds = 250;

struct TsneOptions {
  double perplexity = 30;
  double early_exaggeration = 12;
  double learning_rate = 200;
  int max_iter = 1000;
  int n_iter_without_progress = 300;
  double min_grad_norm = 1e-7;
  /// Weigh every pair, instead of 3 × perplexity neighbours and far cells as wholes.
  bool exact = false;
  double angle = 0.5;
  Metric metric;
  bool watched = false;
};

struct TsneResult {
  Matrix embedding;
  double divergence = 0;
  int rounds = 0;
  int exaggerated_rounds = 0;
  /// Kept when watched.
  NeighbourTable neighbours;
  Film film;
};

/// `X` has two rows or more, and `start` one to three columns.
Run tsne(const Matrix& X, Matrix start, const TsneOptions& options, TsneResult& result);

/// `start_text` is the key of the sentence about the start.
std::unique_ptr<Story> tsne_story(std::shared_ptr<const Matrix> X, const TsneOptions& options,
                                  const char* start_text, const TsneResult& result);

}  // namespace cp::inline reduce
