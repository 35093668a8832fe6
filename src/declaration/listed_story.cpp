#include "declaration/listed_story.hpp"

namespace cp::inline declaration {

Frame& ListedStory::add(const char* key, Record values, int line) {
  captions_.push_back({{key, std::move(values)}, line});
  return frames_.emplace_back();
}

Frame ListedStory::frame(int step) const {
  return frames_[step - 1];
}

Matrix first_two_columns(const Matrix& X) {
  Matrix plane(X.rows, 2);
  for (int i = 0; i < X.rows; ++i) {
    for (int j = 0; j < 2 && j < X.cols; ++j) plane(i, j) = X(i, j);
  }
  return plane;
}

}  // namespace cp::inline declaration
