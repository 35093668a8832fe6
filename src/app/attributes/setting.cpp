#include "app/attributes/setting.hpp"

#include "app/attributes/value_text.hpp"
#include "core/validate.hpp"

namespace cp::inline app {

std::vector<std::string> words_of(const Value& value) {
  std::vector<std::string> words;
  if (value.is_array()) {
    for (const double number : value.reals()) words.push_back(value_text(number));
  } else if (!value.is_text()) {
    for (const Value& item : value.list()) words.push_back(item.text());
  } else {
    const bool commas = value.text().find(',') != std::string::npos;
    words = split(value.text(), commas ? ",[]\"\n" : " []\"\t\n");
    for (std::string& word : words)
      word.erase(0, word.find_first_not_of(' ')).erase(word.find_last_not_of(' ') + 1);
    std::erase(words, "");
  }
  return words;
}

Value Change::read(Parameter parameter) const {
  parameter.name = name;
  return value.is_none() ? parameter.initial : read_value(parameter, value);
}

bool Change::flag() const {
  return !value.is_none() && lower_case(value.text()) != "false";
}

Selection Change::selection() const {
  if (value.is_none()) return {};
  Selection selection{true};
  for (const std::string& item : words_of(value)) {
    for (std::string& word : split(hyphenated(lower_case(item)), " \t\n"))
      selection.words.push_back(std::move(word));
  }
  constexpr int kMostWords = 200;
  if (count(selection.words) <= kMostWords) return selection;
  throw Error(Error::kInvalidParameter, {"share.error.kind", {{"name", name}}});
}

const Spec& Change::spec(const std::vector<Spec>& specs, const Stage& fallback) const {
  if (const Spec* found = find_spec(specs, value.is_none() ? fallback.id : value.text()))
    return *found;
  Value::List known;
  for (const Spec& each : specs) known.emplace_back(each.id);
  throw Error(
      Error::kInvalidParameter,
      {"error.type", {{"name", name}, {"value", '"' + value.text() + '"'}, {"expected", known}}});
}

std::vector<std::string> Change::words() const {
  if (value.is_none()) return {};
  std::vector<std::string> all = words_of(value);
  const int rows = scene.generated() ? 0 : scene.table->rows();
  if (count(all) == rows) return all;
  throw Error(Error::kInvalidParameter,
              {"problem.one_each", {{"name", name}, {"words", count(all)}, {"rows", rows}}});
}

Record Written::parameters(const Spec& spec, const Stage& stage, const Record& used) const {
  Record values;
  for (const Parameter& parameter : spec.parameters) {
    const std::string& name = parameter.name;
    // A stage without a seed of its own goes on following the Scene's.
    const bool pinned = detail != Detail::exact && used.has(name) && name != "random_state" &&
                        (detail == Detail::pinned || used[name] != parameter.initial);
    if (stage.chosen.has(name)) {
      values.set(name, stage.chosen[name]);
    } else if (pinned) {
      values.set(name, used[name]);
    }
  }
  return values;
}

Record Written::parameters(int model) const {
  const Track& track = workspace.track(model);
  const bool known = !track.fitting() && track.problem.empty();
  return parameters(workspace.algorithm(model), scene.models[model],
                    known ? track.outcome.parameters : Record{});
}

Value selection_text(const Selection& selection) {
  if (!selection.given) return {};
  std::string text;
  for (const std::string& word : selection.words) text += (text.empty() ? "" : " ") + word;
  return text;
}

}  // namespace cp::inline app
