#include "app/attributes/setting.hpp"

#include "app/attributes/value_text.hpp"
#include "core/text.hpp"
#include "core/validate.hpp"

namespace cp::inline app {

Grammar::Grammar(const UiCatalogue& catalogue,
                 std::initializer_list<std::span<const Setting>> features)
    : catalogue(catalogue) {
  const auto add = [this](std::span<const Setting> group) {
    for (const Setting& setting : group)
      settings.insert(std::ranges::upper_bound(settings, setting.phase, {}, &Setting::phase),
                      setting);
  };
  for (const auto group : {model_settings(), file_settings(), data_settings(), view_settings()})
    add(group);
  for (const auto group : features) add(group);
}

const Setting* Grammar::find(std::string_view name) const {
  const auto found = std::ranges::find(settings, name, &Setting::name);
  return found == settings.end() ? nullptr : &*found;
}

Phase Grammar::phase(std::string_view name) const {
  const Setting* setting = find(name);
  return setting == nullptr ? Phase::parameters : setting->phase;
}

std::vector<std::string> words_of(const Value& value) {
  std::vector<std::string> words;
  if (value.is_array()) {
    for (const double number : value.reals()) words.push_back(value_text(number));
  } else if (!value.is_text()) {
    for (const Value& item : value.list()) words.push_back(item.text());
  } else {
    const bool commas = value.text().find(',') != std::string::npos;
    words = split(value.text(), commas ? ",[]\"\n" : " []\"\t\n");
    for (std::string& word : words) word = std::string(trimmed(word));
    std::erase(words, "");
  }
  return words;
}

Value Change::read(Parameter parameter) const {
  parameter.name = name;
  return read_value(parameter, value);
}

std::string Change::choice(std::vector<std::string> choices) const {
  const Value chosen = read({.choices = choices});
  return chosen.is(choices[0]) ? "" : chosen.text();
}

bool Change::flag() const {
  return lower_case(value.text()) != "false";
}

bool Change::is_blank() const {
  if (value.is_text()) return value.text().find_first_not_of(" \t\r\n[]{}") == std::string::npos;
  return value.is_array() && value.shape()[0] == 0;
}

Selection Change::selection() const {
  Selection selection{true};
  for (const std::string& item : words_of(value)) {
    for (std::string& word : split(hyphenated(lower_case(item)), " \t\n"))
      selection.words.push_back(std::move(word));
  }
  constexpr int kMostWords = 200;
  if (count(selection.words) <= kMostWords) return selection;
  throw Error(Error::kInvalidParameter, {"share.error.kind", {{"name", name}}});
}

const Spec& Change::spec(const std::vector<Spec>& specs) const {
  if (const Spec* found = find_spec(specs, value.text())) return *found;
  Value::List known;
  for (const Spec& each : specs) known.emplace_back(each.id);
  throw Error(
      Error::kInvalidParameter,
      {"error.type", {{"name", name}, {"value", '"' + value.text() + '"'}, {"expected", known}}});
}

std::vector<std::string> Change::words() const {
  std::vector<std::string> all = words_of(value);
  const int rows = table.rows();
  if (count(all) == rows) return all;
  throw Error(Error::kInvalidParameter,
              {"problem.one_each", {{"name", name}, {"words", count(all)}, {"rows", rows}}});
}

Value selection_text(const Selection& selection) {
  return selection.given ? joined(selection.words, " ") : Value();
}

Value unless(const Value& usual, const Value& value) {
  return value == usual ? Value() : value_text(value);
}

Value list_of(const std::vector<std::string>& texts) {
  return texts.empty() ? Value() : list_value(texts);
}

}  // namespace cp::inline app
