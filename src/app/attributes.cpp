#include "app/attributes.hpp"

#include <algorithm>
#include <climits>

#include "app/parameter_attributes.hpp"
#include "app/value_text.hpp"
#include "core/arguments.hpp"
#include "core/validate.hpp"

namespace cp {
namespace {

/// One attribute being applied.
struct Change {
  Workspace& workspace;
  Scene& scene;
  const std::string& name;
  const Value& value;

  /// Its value as a parameter of this kind; the parameter's default if it was removed.
  Value read(Parameter parameter) const {
    parameter.name = name;
    if (value.is_none()) return parameter.initial;
    return value.is_text() ? parse_value(parameter, value.text()) : checked(parameter, value);
  }
  bool flag() const { return !value.is_none() && lower_case(value.text()) != "false"; }
  Selection selection() const {
    return value.is_none() ? Selection{}
                           : Selection{true, split(hyphenated(lower_case(value.text())), " ,\t\n")};
  }
  const Spec& spec(const std::vector<Spec>& specs, const Stage& fallback) const {
    if (const Spec* found = find_spec(specs, value.is_none() ? fallback.id : value.text()))
      return *found;
    Value::List known;
    for (const Spec& each : specs) known.emplace_back(each.id);
    throw Error(
        Error::kInvalidParameter,
        {"error.type", {{"name", name}, {"value", '"' + value.text() + '"'}, {"expected", known}}});
  }
  /// One word a point.
  std::vector<std::string> words() const {
    if (value.is_none()) return {};
    const bool commas = value.text().find(',') != std::string::npos;
    std::vector<std::string> all = split(value.text(), commas ? ",[]\"\n" : " []\"\t\n");
    for (std::string& word : all)
      word.erase(0, word.find_first_not_of(' ')).erase(word.find_last_not_of(' ') + 1);
    std::erase(all, "");
    if (count(all) == scene.table->rows() && !scene.generated()) return all;
    throw Error(Error::kInvalidParameter,
                {"problem.one_each",
                 {{"name", name},
                  {"words", count(all)},
                  {"rows", scene.generated() ? 0 : scene.table->rows()}}});
  }
};

void set_points(const Change& change) {
  Scene& scene = change.scene;
  if (change.value.is_none()) {
    if (!scene.generated()) scene.swap_in(scene.source, Scene{}.source.id);
    return;
  }
  const Value& given = change.value;
  const bool blank = given.is_text() ? split(given.text(), " \t\r\n[]").empty()
                                     : given.is_array() && given.shape()[0] == 0;
  const auto X = blank ? Table{}.X : change.read({.types = takes::matrix}).shared_matrix();
  if (X->rows > kMaxPoints) {
    throw Error(Error::kTooLarge,
                {"problem.too_many_points", {{"rows", X->rows}, {"limit", kMaxPoints}}});
  }
  scene.set_points(make_table(X, {}, *scene.table));
  ++change.workspace.data_serial;
}

void set_names(const Change& change) {
  Table table = *change.scene.table;
  table.names = change.words();
  change.scene.table = std::make_shared<Table>(std::move(table));
}

void set_classes(const Change& change) {
  const std::vector<std::string> words = change.words();
  Table table = *change.scene.table;
  table.classes = encode_labels(Value::List(words.begin(), words.end())).codes;
  change.scene.table = std::make_shared<Table>(std::move(table));
}

void set_seed(const Change& change) {
  change.scene.seed = change.read(random_state_parameter()).number();
}

int column(const Change& change, int fallback) {
  return change.read({.types = takes::integer, .initial = fallback, .range = at_least(0)})
      .integer();
}

struct Rule {
  std::string_view name;
  void (*apply)(const Change& change);
};

// In the order in which they apply. Parameters come after these.
constexpr Rule kSceneRules[] = {
    {"algorithm",
     [](const Change& c) {
       c.scene.swap_in(c.scene.models[0],
                       c.spec(c.workspace.offer.algorithms, Scene{}.models[0]).id);
     }},
    {"data",
     [](const Change& c) {
       c.scene.swap_in(c.scene.source, c.spec(c.workspace.offer.datasets, Scene{}.source).id);
     }},
    {"points", set_points},
    {"names", set_names},
    {"labels", set_classes},
    {"random-state", set_seed},
    {"x", [](const Change& c) { c.scene.axes.x = column(c, 0); }},
    {"y", [](const Change& c) { c.scene.axes.y = column(c, 1); }},
};

// These come last, because an edit pauses and goes to the end.
constexpr Rule kPresentationRules[] = {
    {"controls", [](const Change& c) { c.workspace.presentation.controls = c.selection(); }},
    {"panels", [](const Change& c) { c.workspace.presentation.panels = c.selection(); }},
    {"show", [](const Change& c) { c.workspace.presentation.show = c.selection(); }},
    {"readonly", [](const Change& c) { c.workspace.presentation.readonly = c.flag(); }},
    {"theme",
     [](const Change& c) {
       c.workspace.presentation.theme =
           c.read({.initial = "auto", .choices = {"light", "dark", "auto"}}).text();
     }},
    {"speed",
     [](const Change& c) {
       c.workspace.timeline.speed =
           c.read({.types = takes::real, .initial = 1, .range = between(0.01, 1000)}).number();
     }},
    {"start-step",
     [](const Change& c) {
       const Value step =
           c.read({.types = takes::integer, .initial = Track::kEnd, .range = at_least(0)});
       c.workspace.timeline.seek(c.workspace.track(), step.integer());
     }},
    {"autoplay",
     [](const Change& c) {
       c.flag() ? c.workspace.timeline.play(c.workspace.track()) : c.workspace.timeline.pause();
     }},
};

template <class Action>
void attempt(Workspace& workspace, const std::string& name, const Action& action) {
  workspace.complaints.erase(name);
  try {
    action();
  } catch (const Error& error) {
    workspace.complain(name, error);
  }
}

void follow(std::span<const Rule> rules, Workspace& workspace, Scene& scene,
            const Record& changes) {
  for (const Rule& rule : rules) {
    const std::string name(rule.name);
    if (changes.has(name))
      attempt(workspace, name, [&] { rule.apply({workspace, scene, name, changes[name]}); });
  }
}

bool has_rule(std::string_view name) {
  return std::ranges::count(kSceneRules, name, &Rule::name) +
             std::ranges::count(kPresentationRules, name, &Rule::name) >
         0;
}

}  // namespace

void Attributes::apply(Workspace& workspace, const Record& given) {
  Record changes;
  for (const auto& [name, value] : given) changes.set(hyphenated(lower_case(name)), value);
  for (const auto& [name, value] : changes)
    value.is_none() ? present_.erase(name) : present_.set(name, value);
  // Attributes that describe another are read again when that one changes.
  for (const auto& [name, value] : present_) {
    const bool of_points = changes.has("points") && (name == "names" || name == "labels");
    const bool of_stage = !has_rule(name) && (changes.has("algorithm") || changes.has("data"));
    if (of_points || of_stage) changes.set(name, value);
  }
  if (changes.has("points") && changes["points"].is_none() && present_.has("data"))
    changes.set("data", present_["data"]);

  Scene scene = workspace.scene();
  follow(kSceneRules, workspace, scene, changes);
  // A parameter that sets another, as `init` does `k`, has the last word.
  for (const bool last : {false, true}) {
    for (const Field& change : changes) {
      if (has_rule(change.name) || overrides_another(workspace.offer, scene, change.name) != last)
        continue;
      attempt(workspace, change.name,
              [&] { set_parameter(workspace.offer, scene, change.name, change.value); });
    }
  }
  opened_ ? workspace.edit(scene) : workspace.open(scene);
  opened_ = true;
  follow(kPresentationRules, workspace, scene, changes);
}

}  // namespace cp
