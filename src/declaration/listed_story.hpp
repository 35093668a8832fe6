#pragma once

#include <memory>
#include <vector>

#include "core/story.hpp"

namespace cp::inline declaration {

/// A story of so few steps that each is kept whole.
class ListedStory final : public Story {
 public:
  /// Appends a step, and returns its frame to be filled in before the next is added.
  Frame& add(const char* key, Record values, int line);

  int steps() const override { return count(captions_); }
  Caption caption(int step) const override { return captions_[step - 1]; }
  Frame frame(int step) const override;

 private:
  std::vector<Caption> captions_;
  std::vector<Frame> frames_;
};

/// For `Frame::positions`. The second is 0 if `X` has only one.
Matrix first_two_columns(const Matrix& X);

}  // namespace cp::inline declaration
