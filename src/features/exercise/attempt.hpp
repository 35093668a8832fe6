#pragma once

#include <algorithm>
#include <optional>
#include <string>

#include "protocol/questions.hpp"

namespace cp::inline features {

/// One learner's way through a quiz. Only a question's first answer counts.
class Attempt {
 public:
  /// What became of a question.
  static constexpr char kRight = 'r';
  static constexpr char kMissed = 'w';

  Attempt() = default;
  explicit Attempt(Quiz quiz) : quiz_(std::move(quiz)) {}

  const Quiz& quiz() const { return quiz_; }
  bool done() const { return at_ == count(quiz_.questions); }
  /// The one that is open. There is none once it is `done`.
  const Question& question() const { return quiz_.questions[at_]; }
  int at() const { return at_; }
  /// One for each question that has been answered or given up.
  const std::string& marks() const { return marks_; }
  int score() const { return static_cast<int>(std::ranges::count(marks_, kRight)); }

  /// A right answer moves on.
  void answer(bool right);
  void move_on() { at_ = count(marks_); }

  /// Format 1: `1h`, the instance, a check of the points, and the marks, with spaces between.
  std::string progress(int instance) const;
  static std::optional<int> instance_of(const std::string& progress);
  /// Goes on after the last question that was answered. The progress of another quiz is ignored.
  void resume(const std::string& progress, int instance);

 private:
  Quiz quiz_;
  std::string marks_;
  int at_ = 0;
};

}  // namespace cp::inline features
