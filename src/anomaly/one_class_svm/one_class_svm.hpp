#pragma once

#include <memory>

#include "anomaly/detector_story.hpp"
#include "anomaly/one_class_svm/svm_kernel.hpp"

// The one-class support vector machine (Schölkopf et al. 2001): weights from 0 to 1 that add up to
// nu × n and minimise wᵀKw. Sequential minimal optimisation moves weight between two rows at a
// time, chosen by second-order gain (Fan, Chen and Lin 2005); of equal pairs, the first.
// A large problem starts from the solution for a sixth of its rows, which leaves few moves to make.
// Cost: O(nu n² d) for the start, and O(n d) a move. It stops by scikit-learn's rule, but on
// another path, so the two agree to about `tol`.
namespace cp::inline anomaly {

struct OneClassOptions {
  SvmKernel kernel;
  double nu = 0.5;
  double tol = 1e-3;
  int max_iter = 0;
  bool keep_trace = false;
};

struct OneClassResult {
  struct Move {
    int from = 0;
    int to = 0;
    double amount = 0;
    /// Before the move: the highest score with weight to give, less the lowest with room for more.
    double gap = 0;
  };

  /// One a row.
  std::vector<double> weights;
  /// The score on the boundary. Not finite if the kernel overflows.
  double offset = 0;
  int iterations = 0;
  bool converged = false;
  /// If asked for: the weights at the start, and the first 100,000 moves.
  std::vector<double> start;
  std::vector<Move> moves;
};

Run fit_one_class(const Matrix& X, OneClassOptions options, OneClassResult& result);

std::unique_ptr<Prelude> one_class_prelude(std::shared_ptr<const Matrix> X, const SvmKernel& kernel,
                                           OneClassResult result);

}  // namespace cp::inline anomaly
