#include "features/exercise/exercise_state.hpp"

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

constexpr Setting kSettings[] = {
    {"exercise", Phase::model,
     [](const Change& c) { keep(c, c.choice({"none", "by-hand", "goal"})); },
     [](const Written& w) { return w.scene.extras["exercise"]; }},
    {"task", Phase::model,
     [](const Change& c) { keep(c, c.choice({"steps", "silhouette", "inertia", "rand"})); },
     [](const Written& w) { return w.scene.extras["task"]; }},
    {"goal", Phase::model, read_text, [](const Written& w) { return w.scene.extras["goal"]; }},
    {"prompt", Phase::model, read_text, [](const Written& w) { return w.scene.extras["prompt"]; }},
    {"hint", Phase::model, read_text, [](const Written& w) { return w.scene.extras["hint"]; }},
    {"success", Phase::model, read_text,
     [](const Written& w) { return w.scene.extras["success"]; }},
    {"student", Phase::model, read_text,
     [](const Written& w) { return w.scene.extras["student"]; }},
};

}  // namespace

Exercise exercise_of(const Scene& scene) {
  return {text_of(scene, "exercise"), text_of(scene, "task"), text_of(scene, "goal"),
          text_of(scene, "prompt"),   text_of(scene, "hint"), text_of(scene, "success"),
          text_of(scene, "student")};
}

std::span<const Setting> exercise_settings() {
  return kSettings;
}

}  // namespace cp::inline features
