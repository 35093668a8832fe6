#pragma once

#include <span>
#include <string>

#include "app/attributes/setting.hpp"

namespace cp::inline features {

/// A Scene's exercise, as its attributes have it. `kind` is "by-hand", "goal", or empty for none.
struct Exercise {
  std::string kind;
  std::string task;
  std::string goal;
  std::string prompt;
  std::string hint;
  std::string success;
  std::string student;

  bool operator==(const Exercise&) const = default;
};

Exercise exercise_of(const Scene& scene);
bool is_by_hand(const Scene& scene);
bool is_goal(const Scene& scene);
std::span<const Setting> exercise_settings();

}  // namespace cp::inline features
