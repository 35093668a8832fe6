#include "anomaly/mixture_density_story.hpp"

namespace cp::inline anomaly {
namespace {

class MixturePrelude final : public Prelude {
 public:
  MixturePrelude(std::unique_ptr<Story> story, Mixture mixture)
      : story_(std::move(story)), mixture_(std::move(mixture)) {}

  int steps() const override { return story_->steps(); }
  Run prepare() override { return story_->prepare(); }
  Frame frame(int step) const override { return story_->frame(step); }

  Caption caption(int step) const override {
    return {story_->caption(step).message, step == 1 ? 1 : step < steps() ? 2 : 3};
  }

  void decorate(Frame& frame) const override {
    for (int key = 0; key < count(mixture_); ++key) {
      frame.marks.centres.push_back({mixture_[key].mean, 0, key, Centre::Shape::ring});
    }
    frame.figures.push_back({"mixture-density.figure.components", count(mixture_)});
  }

 private:
  std::unique_ptr<Story> story_;
  Mixture mixture_;
};

}  // namespace

std::unique_ptr<Prelude> mixture_prelude(std::unique_ptr<Story> story, Mixture mixture) {
  return std::make_unique<MixturePrelude>(std::move(story), std::move(mixture));
}

}  // namespace cp::inline anomaly
