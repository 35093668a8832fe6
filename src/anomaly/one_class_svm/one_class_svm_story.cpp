#include <algorithm>

#include "anomaly/one_class_svm/one_class_svm.hpp"

namespace cp::inline anomaly {
namespace {

constexpr int kToldSingly = 6;
// Above this many support vectors, shading each step is too slow and ringing them hides the rest.
constexpr int kMostShown = 500;

/// The start, the moves singly and then in growing batches, and the support vectors.
class OneClassPrelude final : public Prelude {
 public:
  OneClassPrelude(std::shared_ptr<const Matrix> X, const SvmKernel& kernel, OneClassResult result)
      : X_(std::move(X)),
        kernel_(kernel),
        result_(std::move(result)),
        support_(support_of(result_.weights)) {
    for (int moves = 0; moves < count(result_.moves); made_.push_back(moves)) {
      moves = std::min(moves < kToldSingly ? moves + 1 : 2 * moves, count(result_.moves));
    }
  }

  int steps() const override { return count(made_) + 1; }

  Caption caption(int step) const override {
    if (step == 1) {
      return {{"one-class-svm.step.start", {{"holders", count(support_of(result_.start))}}}, 1};
    }
    if (step == steps()) {
      const int full = static_cast<int>(std::ranges::count(result_.weights, 1.0));
      return {{"one-class-svm.step.support",
               {{"support", count(support_)}, {"partial", count(support_) - full}}},
              3};
    }
    const int batch = made_[step - 1] - made_[step - 2];
    const auto [from, to, amount, gap] = result_.moves[made_[step - 1] - 1];
    return {{batch == 1 ? "one-class-svm.step.move" : "one-class-svm.step.batch",
             {{"from", from}, {"to", to}, {"amount", amount}, {"gap", gap}, {"batch", batch}}},
            2};
  }

  Frame frame(int step) const override {
    const bool last = step == steps();
    const std::vector<double> weights = last ? result_.weights : weights_after(made_[step - 1]);
    Frame frame;
    for (const double weight : weights) frame.labels.push_back(weight > 0 ? 0 : kUnassigned);
    const int holders = count(support_of(weights));
    if (holders <= kMostShown) {
      survey_scores(*X_, expansion_of(*X_, weights, kernel_), frame.marks.heat).finish();
    }
    frame.figures = {{"one-class-svm.figure.support", holders},
                     {"one-class-svm.figure.moves", last ? result_.iterations : made_[step - 1]}};
    if (last) ring_support(frame);
    if (step > 1 && !last) frame.marks.segments.push_back(arrows(made_[step - 2], made_[step - 1]));
    return frame;
  }

  void decorate(Frame& frame) const override {
    frame.figures.push_back({"one-class-svm.figure.support", count(support_)});
    if (frame.marks.highlighted.empty()) ring_support(frame);
  }

 private:
  void ring_support(Frame& frame) const {
    if (count(support_) <= kMostShown) frame.marks.highlighted = support_;
  }

  std::vector<double> weights_after(int moves) const {
    std::vector<double> weights = result_.start;
    for (int i = 0; i < moves; ++i) {
      const OneClassResult::Move& move = result_.moves[i];
      weights[move.from] = std::max(weights[move.from] - move.amount, 0.0);
      weights[move.to] += move.amount;
    }
    return weights;
  }

  Segments arrows(int first, int end) const {
    constexpr int kMostArrows = 12;
    Segments lines{Matrix(0, X_->cols), {}, Segments::Style::arrow};
    for (int i = std::max(first, end - kMostArrows); i < end; ++i) {
      lines.ends.append_row(X_->row(result_.moves[i].from));
      lines.ends.append_row(X_->row(result_.moves[i].to));
    }
    return lines;
  }

  std::shared_ptr<const Matrix> X_;
  SvmKernel kernel_;
  OneClassResult result_;
  std::vector<int> support_;
  /// How many moves are made by the end of each step, from step 1.
  std::vector<int> made_{0};
};

}  // namespace

std::unique_ptr<Prelude> one_class_prelude(std::shared_ptr<const Matrix> X, const SvmKernel& kernel,
                                           OneClassResult result) {
  return std::make_unique<OneClassPrelude>(std::move(X), kernel, std::move(result));
}

}  // namespace cp::inline anomaly
