#include <charconv>
#include <cmath>

#include "features/exercise/attempt.hpp"

namespace cp::inline features {

void Attempt::answer(bool right) {
  if (count(marks_) == at_) marks_ += right ? kRight : kMissed;
  if (right) move_on();
}

std::string Attempt::progress(int instance) const {
  constexpr double kPrime = 99'991;
  double check = count(quiz_.questions);
  for (const double value : quiz_.points.data)
    check = std::fmod(31 * check + std::fmod(std::abs(std::round(1000 * value)), kPrime), kPrime);
  return "1h " + std::to_string(instance) + ' ' + std::to_string(static_cast<int>(check)) + ' ' +
         marks_;
}

std::optional<int> Attempt::instance_of(const std::string& progress) {
  constexpr int kMost = 1'000'000;
  int instance = -1;
  if (progress.starts_with("1h "))
    std::from_chars(progress.data() + 3, progress.data() + progress.size(), instance);
  return instance >= 0 && instance < kMost ? std::optional(instance) : std::nullopt;
}

void Attempt::resume(const std::string& progress, int instance) {
  const std::string head = Attempt(quiz_).progress(instance);
  if (!progress.starts_with(head)) return;
  const std::string marks = progress.substr(head.size());
  if (count(marks) > count(quiz_.questions) ||
      marks.find_first_not_of({kRight, kMissed}) != std::string::npos)
    return;
  marks_ = marks;
  move_on();
}

}  // namespace cp::inline features
