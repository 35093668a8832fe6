#include "features/exercise/exercise_state.hpp"

#include <array>
#include <tuple>

#include "app/attributes/value_text.hpp"

namespace cp::inline features {
namespace {

constexpr int kLongestText = 2000;

const std::string& text_of(const Scene& scene, std::string_view name) {
  static const std::string none;
  return scene.extras[name].is_text() ? scene.extras[name].text() : none;
}

void keep(const Change& change, const std::string& text) {
  if (count(text) > kLongestText)
    throw Error(Error::kInvalidParameter,
                {"exercise.error.long", {{"name", change.name}, {"limit", kLongestText}}});
  if (!text.empty()) change.scene.extras.set(change.name, text);
}

// A student's number may be given as one.
void read_text(const Change& change) {
  keep(change, change.value.is_text() ? change.value.text() : value_text(change.value));
}

void read_kind(const Change& change) {
  keep(change, change.choice({"none", "by-hand", "goal"}));
}

void read_task(const Change& change) {
  keep(change, change.choice({"steps", "silhouette", "inertia", "rand"}));
}

/// In the order of `Exercise`'s members.
constexpr const char* kNames[] = {"exercise", "task",    "goal",   "prompt",
                                  "hint",     "success", "student"};

template <int Index, auto read = read_text>
constexpr Setting kSetting{kNames[Index], Phase::model, read,
                           [](const Written& from) { return from.scene.extras[kNames[Index]]; }};

constexpr Setting kSettings[] = {kSetting<0, read_kind>,
                                 kSetting<1, read_task>,
                                 kSetting<2>,
                                 kSetting<3>,
                                 kSetting<4>,
                                 kSetting<5>,
                                 kSetting<6>};

}  // namespace

Exercise exercise_of(const Scene& scene) {
  return std::apply([&](auto... names) { return Exercise{text_of(scene, names)...}; },
                    std::to_array(kNames));
}

bool is_by_hand(const Scene& scene) {
  return scene.extras[kNames[0]].is("by-hand");
}

bool is_goal(const Scene& scene) {
  return scene.extras[kNames[0]].is("goal");
}

std::span<const Setting> exercise_settings() {
  return kSettings;
}

}  // namespace cp::inline features
