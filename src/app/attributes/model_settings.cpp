// The attributes of the stages: the scaler, the reducer and the models.
#include "app/attributes/setting.hpp"
#include "app/attributes/value_text.hpp"
#include "app/scene/comparison.hpp"
#include "core/text.hpp"

namespace cp::inline app {
namespace {

/// Takes back a value that a model would have from the other attributes. Alone, it is that model.
constexpr const char* kDefault = "default";

void read_scale(const Change& change) {
  std::vector<std::string> choices{"auto", kUnscaled};
  for (const Spec& spec : change.grammar.catalogue.scalers) choices.push_back(spec.id);
  change.scene.pipeline.scale.id = change.choice(choices);
}

void read_reduce(const Change& change) {
  if (change.value.is("none") || change.value.is("")) return;
  change.scene.pipeline.reduce.id = change.spec(change.grammar.catalogue.reducers).id;
}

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
  const std::vector<Spec>& algorithms = change.grammar.catalogue.algorithms;
  const Spec* spec = find_spec(algorithms, change.scene.models[0].id);
  Scene others = change.scene;
  Stage stage = others.models[0];
  for (auto& [name, value] : pairs) {
    if (value.ends_with(',')) value.pop_back();
    if (name.empty() || (name == "algorithm" && find_spec(algorithms, value) != nullptr)) {
      if (value == kDefault) continue;
      spec = &Change{change.grammar, others, change.table, change.presentation, change.name, value}
                  .spec(algorithms);
      stage = others.stage(spec->id);
      continue;
    }
    const Parameter* parameter = name == "k" ? spec->count_parameter() : nullptr;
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
  std::vector<std::string> parts = split(change.value.text(), ";");
  std::erase_if(parts, [](const std::string& part) { return split(part, " \t\r\n").empty(); });
  if (count(parts) < 2 || count(parts) > kMostModels) {
    throw Error(Error::kInvalidParameter,
                {"compare.error.count", {{"count", count(parts)}, {"limit", kMostModels}}});
  }
  std::vector<Stage> models;
  models.reserve(parts.size());
  for (const std::string& part : parts) models.push_back(read_model(change, part));
  change.scene.models = std::move(models);
  change.scene.mode = kCompareMode;
}

Value write_models(const Written& from) {
  Scene others = from.scene;
  std::vector<Stage> rest = others.rivals;
  rest.insert(rest.end(), others.models.begin() + 1, others.models.end());
  if (rest.empty()) return {};
  // The first model is what the other attributes say.
  std::string text = from.detail == Detail::qualified ? kDefault : others.models[0].id;
  for (const auto& [id, own] : rest) {
    text += "; " + id;
    for (const auto& [name, value] : others.stage(id).chosen) {
      if (!own.has(name)) text += ' ' + hyphenated(name) + '=' + kDefault;
    }
    for (const auto& [name, value] : own) text += ' ' + hyphenated(name) + '=' + value_text(value);
  }
  return text;
}

void read_mode(const Change& change) {
  set_mode(change.scene, change.grammar.catalogue,
           change.read({.choices = change.grammar.modes}).text());
}

Value write_mode(const Written& from) {
  const Scene& scene = from.scene;
  if (from.detail == Detail::qualified || !scene.rivals.empty()) return scene.mode;
  return scene.mode == kCompareMode ? Value() : unless(Scene{}.mode, scene.mode);
}

void read_place(const Change& change) {
  const int place =
      change.read({.types = takes::integer, .range = between(0, kMostModels)}).integer();
  change.scene.place = std::min(place, count(change.scene.rivals));
}

constexpr Setting kSettings[] = {
    {"algorithm", Phase::stage,
     [](const Change& c) { c.scene.models[0].id = c.spec(c.grammar.catalogue.algorithms).id; },
     [](const Written& w) { return Value(w.scene.models[0].id); }},
    {"random-state", Phase::model,
     [](const Change& c) { c.scene.seed = c.read(random_state_parameter()).number(); },
     [](const Written& w) { return unless({}, w.scene.seed); }},
    {"scale", Phase::stage, read_scale,
     [](const Written& w) { return unless("", w.scene.pipeline.scale.id); }},
    {"reduce", Phase::stage, read_reduce,
     [](const Written& w) { return unless("", w.scene.pipeline.reduce.id); }},
    {"cluster-on", Phase::stage,
     [](const Change& c) {
       c.scene.pipeline.cluster_reduced = !c.choice({"original", "reduced"}).empty();
     },
     [](const Written& w) { return w.scene.pipeline.cluster_reduced ? "reduced" : Value(); }},
    {"compare", Phase::model, read_models, write_models},
    {"mode", Phase::model, read_mode, write_mode},
    {"compare-place", Phase::model, read_place,
     [](const Written& w) { return unless(0, w.scene.place); }},
};

}  // namespace

std::span<const Setting> model_settings() {
  return kSettings;
}

}  // namespace cp::inline app
