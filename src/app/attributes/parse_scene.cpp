#include "app/attributes/parse_scene.hpp"

#include "app/attributes/parameter_attributes.hpp"
#include "app/attributes/value_text.hpp"
#include "app/client/workspace.hpp"

namespace cp::inline app {
namespace {

struct Parser {
  const Grammar& grammar;
  const Record& attributes;
  Parsed parsed;

  void attempt(const std::string& name, const std::function<void()>& action) {
    if (const std::optional<Error> error = refusal_of(name, action))
      parsed.problems.emplace(name, *error);
  }

  void read(const std::string& name, const Value& value, Table& table) {
    attempt(name, [&] {
      grammar.find(name)->read({grammar, parsed.scene, table, parsed.presentation, name, value});
    });
  }

  void read(Phase phase, Table& table) {
    for (const Setting& setting : grammar.settings) {
      if (setting.phase == phase && attributes.has(setting.name))
        read(std::string(setting.name), attributes[setting.name], table);
    }
  }

  void read_source(const Value& file) {
    const auto source = std::ranges::find_if(grammar.settings, [&](const Setting& setting) {
      const Value& value = attributes[setting.name];
      return setting.phase == Phase::source && setting.read != nullptr && !value.is_none() &&
             !(setting.name == "src" && value.is(""));
    });
    if (source == grammar.settings.end()) return;
    const std::string name(source->name);
    Table none;
    read(name, file.is_none() ? attributes[name] : file, none);
    if (!parsed.problems.contains(name)) return;
    parsed.scene.set_points(Data{}.table);
    parsed.scene.data.state = Data::State::failed;
    parsed.scene.data.problem = parsed.problems.at(name).message;
  }

  void read_data(const Loaded& loaded) {
    Scene& scene = parsed.scene;
    loaded.table ? scene.set_points(loaded.table) : read_source(loaded.file);
    if (!scene.given() && !scene.generated()) {
      scene.data.awaited = attributes_in(grammar, attributes, Phase::source, Phase::data);
      return;
    }
    // Only a table that was made just now is edited.
    Table& table = const_cast<Table&>(scene.table());
    if (!loaded.table) read(Phase::table, table);
    read(Phase::data, table);
  }

  void read_parameters() {
    // A parameter that sets another, as `init` does `k`, has the last word.
    for (const bool last : {false, true}) {
      for (const Field& each : attributes) {
        if (grammar.find(each.name) != nullptr ||
            overrides_another(grammar.catalogue, parsed.scene, each.name) != last)
          continue;
        attempt(each.name,
                [&] { set_parameter(grammar.catalogue, parsed.scene, each.name, each.value); });
      }
    }
  }
};

}  // namespace

Parsed parse_scene(const Grammar& grammar, const Record& attributes, const Loaded& loaded) {
  Parser parser{grammar, attributes};
  Table none;
  parser.read(Phase::stage, none);
  parser.read_data(loaded);
  parser.read_parameters();
  for (const Phase phase : {Phase::model, Phase::view, Phase::frame}) parser.read(phase, none);
  parser.parsed.scene.tidy();
  return std::move(parser.parsed);
}

Record write_scene(const Written& given, Part part) {
  const Grammar& grammar = given.grammar;
  // A generator's points are not written.
  Scene scene = given.scene;
  if (!scene.given()) scene.data.table = Data{}.table;
  const Written from{grammar, scene, given.presentation, given.detail};
  Record attributes;
  const auto write = [&](Phase first, Phase last) {
    for (const Setting& setting : grammar.settings) {
      const bool large =
          scene.given() && (setting.phase == Phase::source || setting.phase == Phase::table);
      if (setting.phase < first || setting.phase > last ||
          part == (large ? Part::settings : Part::points))
        continue;
      if (const Value value = setting.write(from); !value.is_none())
        attributes.set(setting.name, value);
    }
  };
  const auto write_stage = [&](const Stage& stage, std::string_view prefix, bool qualified) {
    for (const auto& [parameter, value] : stage.chosen) {
      const std::string name = std::string(prefix) + hyphenated(parameter);
      attributes.set(qualified || grammar.find(name) != nullptr
                         ? stage.id + '-' + hyphenated(parameter)
                         : name,
                     value.shape().size() > 2 ? value : value_text(value));
    }
  };
  write(Phase::stage, Phase::data);
  if (part == Part::points) return attributes;
  attributes.merge(scene.data.awaited);
  const bool qualified = from.detail == Detail::qualified;
  write_stage(scene.data.generator, "data-", qualified);
  write_stage(scene.pipeline.reduce, kReducePrefix, qualified);
  write_stage(scene.models[0], "", qualified);
  for (const Stage& stage : scene.shelf) write_stage(stage, "", true);
  write(Phase::model, Phase::frame);
  return attributes;
}

Record attributes_in(const Grammar& grammar, const Record& attributes, Phase first, Phase last) {
  Record found;
  for (const auto& [name, value] : attributes) {
    if (const Phase phase = grammar.phase(name); phase >= first && phase <= last)
      found.set(name, value);
  }
  return found;
}

}  // namespace cp::inline app
