#include "app/scene/comparison.hpp"

#include "app/attributes/value_text.hpp"

namespace cp::inline app {
namespace {

constexpr std::string_view kCompare = "compare";
/// Takes back a value that a model would have from the other attributes.
constexpr const char* kDefault = "default";

/// Reads "dbscan eps=0.2 min-samples=4". A value may have spaces in it, as rows do.
Stage read_model(const Change& change, const std::string& text) {
  std::vector<std::pair<std::string, std::string>> pairs;
  for (const std::string& word : split(text, " \t\r\n")) {
    const std::size_t sign = word.find('=');
    if (sign != std::string::npos) {
      pairs.emplace_back(hyphenated(lower_case(word.substr(0, sign))), word.substr(sign + 1));
    } else if (pairs.empty()) {
      pairs.emplace_back("", word);
    } else if (pairs.back().first.empty()) {
      pairs.emplace_back(word, "");
    } else {
      pairs.back().second += ' ' + word;
    }
  }
  const std::vector<Spec>& algorithms = change.workspace.catalogue.algorithms;
  const Spec* spec = find_spec(algorithms, change.scene.models[0].id);
  Scene others = change.scene;
  Stage stage = others.models[0];
  for (auto& [name, value] : pairs) {
    if (value.ends_with(',')) value.pop_back();
    if (name.empty() || (name == "algorithm" && find_spec(algorithms, value) != nullptr)) {
      spec = &Change{change.workspace, others, change.name, value, {}}.spec(algorithms, stage);
      stage = others.stage(spec->id);
      continue;
    }
    const Parameter* parameter = name == "k" ? count_parameter(*spec) : nullptr;
    for (const Parameter& each : spec->parameters) {
      if (hyphenated(each.name) == name) parameter = &each;
    }
    if (parameter == nullptr) {
      throw Error(Error::kInvalidParameter,
                  {"compare.error.unknown", {{"name", name}, {"algorithm", spec->id + ".title"}}});
    }
    value == kDefault ? unchoose(stage, *parameter)
                      : choose(stage, *spec, *parameter, parse_value(*parameter, value));
  }
  return stage;
}

void read_models(const Change& change) {
  Scene& scene = change.scene;
  if (change.value.is_none()) {
    if (scene.mode == kCompare) set_mode(scene, change.workspace.catalogue, Scene{}.mode);
    scene.rivals.clear();
    return;
  }
  std::vector<std::string> parts = split(change.value.text(), ";");
  std::erase_if(parts, [](const std::string& part) { return split(part, " \t\r\n").empty(); });
  if (count(parts) < 2 || count(parts) > kMostModels) {
    throw Error(Error::kInvalidParameter,
                {"compare.error.count", {{"count", count(parts)}, {"limit", kMostModels}}});
  }
  std::vector<Stage> models;
  models.reserve(parts.size());
  for (const std::string& part : parts) models.push_back(read_model(change, part));
  scene.models = std::move(models);
  scene.rivals.clear();
  scene.mode = kCompare;
}

Value write_models(const Written& from) {
  if (from.scene.mode != kCompare) return {};
  Scene others = from.scene;
  others.models[0].chosen = from.parameters(0);
  std::string text;
  for (int model = 0; model < count(from.scene.models); ++model) {
    const std::string& id = from.scene.models[model].id;
    const Record own = from.parameters(model);
    text += (model > 0 ? "; " : "") + id;
    // The first model is what the other attributes say.
    if (model == 0) continue;
    for (const auto& [name, value] : others.stage(id).chosen) {
      if (!own.has(name)) text += ' ' + hyphenated(name) + '=' + kDefault;
    }
    for (const auto& [name, value] : own) text += ' ' + hyphenated(name) + '=' + value_text(value);
  }
  return text;
}

void read_mode(const Change& change) {
  const bool compared = !change.batch[kCompare].is_none() && change.scene.mode == kCompare;
  const Value mode = change.read({.initial = compared ? change.scene.mode : Scene{}.mode,
                                  .choices = change.workspace.presentation.modes});
  set_mode(change.scene, change.workspace.catalogue, mode.text());
}

Value write_mode(const Written& from) {
  const std::string& mode = from.scene.mode;
  return mode == Scene{}.mode || mode == kCompare ? Value() : mode;
}

constexpr Setting kSettings[] = {
    {kCompare, read_models, write_models, Setting::When::after_parameters},
    {"mode", read_mode, write_mode, Setting::When::after_parameters, kCompare},
};

}  // namespace

void add_rival(Scene& scene, const UiCatalogue& catalogue) {
  // The most unlike come first.
  for (const char* id :
       {"kmeans", "dbscan", "gaussian-mixture", "agglomerative", "spectral", "hdbscan"}) {
    if (std::ranges::count(scene.models, id, &Stage::id) > 0) continue;
    if (find_spec(catalogue.algorithms, id) != nullptr)
      return scene.models.push_back(Scene(scene).stage(id));
  }
}

void set_mode(Scene& scene, const UiCatalogue& catalogue, std::string_view mode) {
  scene.mode = mode;
  std::vector<Stage>& models = scene.models;
  if (mode == kCompare) {
    for (Stage& rival : std::exchange(scene.rivals, {})) models.push_back(std::move(rival));
    if (count(models) == 1) add_rival(scene, catalogue);
  } else if (count(models) > 1) {
    scene.rivals = models;
    scene.rivals.erase(scene.rivals.begin());
    models.resize(1);
  }
}

std::span<const Setting> comparison_settings() {
  return kSettings;
}

}  // namespace cp::inline app
