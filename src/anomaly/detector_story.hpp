#pragma once

#include <memory>

#include "anomaly/scorer.hpp"
#include "core/story.hpp"

namespace cp::inline anomaly {

/// What a detector made of the rows that it was fitted on.
struct Detection {
  std::shared_ptr<const Matrix> X;
  std::vector<double> scores;
  /// Rows that score below this are outliers.
  double offset = 0;
  /// The parameter that says what share of the rows they are.
  const char* share_parameter = "";

  int oddest_row() const;
  /// One with the median score.
  int typical_row() const;
};

/// The steps that show one detector's idea. They lead up to the two that all detectors share: the
/// scores, then the verdict. Those are the last two lines of its pseudo-code.
class Prelude : public Story {
 public:
  /// Adds the detector's own marks and figures to the shared steps.
  virtual void decorate(Frame& frame) const = 0;
  /// What explains a row's score.
  virtual Marks explain(int /*row*/) const { return {}; }
};

inline constexpr int kDetectorCodeLines = 5;

Run tell_detection(std::shared_ptr<const Detection> detection, const Scorer& scorer,
                   std::unique_ptr<Prelude> prelude, std::unique_ptr<Story>& story);

/// The story of the first `trained` rows, and then one step that judges the `scores` of the rest.
std::unique_ptr<Story> novelty_story(std::unique_ptr<Story> training, int trained,
                                     std::vector<double> scores, double offset);

/// The scores on a grid around `X`. Empty for more than two columns.
Run survey_scores(const Matrix& X, const Scorer& scorer, Heat& field);

}  // namespace cp::inline anomaly
