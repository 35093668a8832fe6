#include <utility>

#include "cluster/graph/affinity_propagation_declaration.hpp"

namespace cp::inline cluster {
namespace {

constexpr int kMostRings = 300;

/// Step 1 sets the scene, step i + 1 is round i, and the last step is the last round's result.
class AffinityStory final : public Story {
 public:
  AffinityStory(std::shared_ptr<const Matrix> X, AffinityResult result, int convergence_iter)
      : X_(std::move(X)), result_(std::move(result)), convergence_iter_(convergence_iter) {}

  int steps() const override { return count(result_.trace) + 2; }

  Caption caption(int step) const override {
    if (step == 1) {
      return {{"affinity-propagation.step.start",
               {{"points", X_->rows}, {"preference", result_.mean_preference}}},
              1};
    }
    if (step == steps()) {
      const char* key = result_.rounds == 0         ? "affinity-propagation.step.uniform"
                        : result_.converged         ? "affinity-propagation.step.result"
                        : result_.exemplars.empty() ? "affinity-propagation.step.failed"
                                                    : "affinity-propagation.step.unsettled";
      return {{key, {{"rounds", result_.rounds}, {"exemplars", count(result_.exemplars)}}}, 6};
    }
    const AffinityRound& round = result_.trace[step - 2];
    const Record values{{"round", step - 1},
                        {"exemplars", count(round.exemplars)},
                        {"favourites", favourites(round)},
                        {"steady", round.steady},
                        {"needed", convergence_iter_}};
    if (round.exemplars.empty())
      return {{"affinity-propagation.step.none", values}, step == 2 ? 2 : 3};
    if (round.steady == 1) return {{"affinity-propagation.step.change", values}, 4};
    return {{"affinity-propagation.step.steady", values}, 5};
  }

  Frame frame(int step) const override {
    Frame frame;
    int rounds = step - 1;
    int exemplars = 0;
    if (step == steps()) {
      rounds = result_.rounds;
      exemplars = count(result_.exemplars);
      draw_result(frame);
    } else if (step > 1) {
      exemplars = count(result_.trace[step - 2].exemplars);
      draw_round(result_.trace[step - 2], frame);
    }
    frame.figures = {{"affinity-propagation.figure.exemplars", exemplars},
                     {"figure.rounds", rounds}};
    return frame;
  }

 private:
  static int favourites(const AffinityRound& round) {
    std::vector<int> votes(round.choices.size());
    int favoured = 0;
    for (const int choice : round.choices) favoured += votes[choice]++ == 0 ? 1 : 0;
    return favoured;
  }

  void draw_result(Frame& frame) const {
    frame.labels = result_.labels;
    if (result_.exemplars.empty()) return;
    std::vector<int> choices = result_.labels;
    for (int& choice : choices) choice = result_.exemplars[choice];
    draw_choices(choices, result_.exemplars, frame);
  }

  // The first exemplar within a final cluster takes its colour, and any others get spare ones.
  void draw_round(const AffinityRound& round, Frame& frame) const {
    std::vector<int> colours(X_->rows, kUnassigned);
    std::vector<int> uses(result_.exemplars.size());
    for (const int row : round.exemplars) {
      const int label = result_.labels[row];
      colours[row] = label >= 0 && uses[label]++ == 0 ? label : count(uses) + row;
    }
    for (int row = 0; row < X_->rows; ++row) {
      frame.labels.push_back(colours[colours[row] >= 0 ? row : round.choices[row]]);
    }
    draw_choices(round.choices, round.exemplars, frame);
  }

  void draw_choices(const std::vector<int>& choices, const std::vector<int>& exemplars,
                    Frame& frame) const {
    std::vector<int> ends;
    for (int row = 0; row < X_->rows; ++row) {
      ends.push_back(row);
      ends.push_back(choices[row]);
    }
    frame.marks.segments.push_back({take_rows(*X_, ends), frame.labels, Segments::Style::faint});
    for (int i = 0; i < count(exemplars) && i < kMostRings; ++i) {
      const int row = exemplars[i];
      frame.marks.centres.push_back({X_->point(row), frame.labels[row], row, Centre::Shape::ring});
    }
  }

  std::shared_ptr<const Matrix> X_;
  AffinityResult result_;
  int convergence_iter_;
};

}  // namespace

std::unique_ptr<Story> affinity_propagation_story(std::shared_ptr<const Matrix> X,
                                                  AffinityResult result, int convergence_iter) {
  return std::make_unique<AffinityStory>(std::move(X), std::move(result), convergence_iter);
}

}  // namespace cp::inline cluster
