#pragma once

#include "anomaly/detector_story.hpp"
#include "reduce/linear/pca.hpp"

namespace cp {

/// Scores a row by minus its squared distance from the flat that some principal axes span.
class Reconstruction final : public Scorer {
 public:
  Reconstruction(Point mean, Matrix axes) : mean_(std::move(mean)), axes_(std::move(axes)) {}

  Run score(const Matrix& X, std::vector<double>& scores) const override;

 private:
  Point mean_;
  Matrix axes_;
};

std::unique_ptr<Prelude> reconstruction_prelude(std::shared_ptr<const Detection> detection,
                                                PcaResult result);

}  // namespace cp
