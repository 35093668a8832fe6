// The settings that every playground has.
#include <algorithm>
#include <cstdlib>
#include <set>

#include "app/attributes/setting.hpp"
#include "app/attributes/value_text.hpp"
#include "app/view/folds.hpp"

namespace cp::inline app {
namespace {

constexpr const char* kUnknownClass = "?";

void read_points(const Change& change) {
  Scene& scene = change.scene;
  if (change.value.is_none()) {
    if (!scene.generated()) scene.swap_in(scene.source, Scene{}.source.id);
    return;
  }
  const Value& given = change.value;
  const bool blank = given.is_text()
                         ? given.text().find_first_not_of(" \t\r\n[]") == std::string::npos
                         : given.is_array() && given.shape()[0] == 0;
  const auto X = blank ? Table{}.X : change.read({.types = takes::matrix}).shared_matrix();
  if (X->rows > kMaxPoints) {
    throw Error(Error::kTooLarge,
                {"problem.too_many_points", {{"rows", X->rows}, {"limit", kMaxPoints}}});
  }
  scene.set_points(make_table(X, {}, *scene.table));
  ++change.workspace.data_serial;
}

void read_names(const Change& change) {
  Table table = *change.scene.table;
  table.names = change.words();
  change.scene.table = std::make_shared<Table>(std::move(table));
}

Value write_names(const Written& from) {
  const std::vector<std::string>& names = from.scene.table->names;
  if (from.scene.generated() || names.empty()) return {};
  return Value::List(names.begin(), names.end());
}

/// Small whole numbers are the classes themselves, and other words name them, in their order.
void read_classes(const Change& change) {
  const std::vector<std::string> words = change.words();
  const bool numbered = std::ranges::all_of(words, [](const std::string& word) {
    return word == kUnknownClass || (!word.empty() && word.size() <= 3 &&
                                     word.find_first_not_of("0123456789") == std::string::npos);
  });
  Table table = *change.scene.table;
  std::set<std::string> distinct(words.begin(), words.end());
  distinct.erase(kUnknownClass);
  std::vector<std::string>& names = table.class_names;
  names.assign(numbered ? distinct.end() : distinct.begin(), distinct.end());
  table.classes.clear();
  for (const std::string& word : words) {
    const auto code = numbered ? std::strtol(word.c_str(), nullptr, 10)
                               : std::ranges::lower_bound(names, word) - names.begin();
    table.classes.push_back(word == kUnknownClass ? -1 : static_cast<int>(code));
  }
  change.scene.table = std::make_shared<Table>(std::move(table));
}

void read_class_names(const Change& change) {
  if (change.scene.generated()) return;
  // Labels that come along with its removal may be words, which name themselves.
  if (change.value.is_none() && change.batch.has("labels")) return;
  Table table = *change.scene.table;
  table.class_names.clear();
  if (!change.value.is_none()) table.class_names = words_of(change.value);
  change.scene.table = std::make_shared<Table>(std::move(table));
}

Value write_class_names(const Written& from) {
  const std::vector<std::string>& names = from.scene.table->class_names;
  if (from.scene.generated() || names.empty()) return {};
  return Value::List(names.begin(), names.end());
}

Value write_classes(const Written& from) {
  if (from.scene.generated() || from.scene.table->classes.empty()) return {};
  std::string text;
  for (const int code : from.scene.table->classes) {
    if (code > 9) {
      text += std::to_string(code);
    } else {
      text.push_back(code < 0 ? *kUnknownClass : static_cast<char>('0' + code));
    }
    text.push_back(' ');
  }
  text.pop_back();
  return text;
}

/// Its text, unless it is as usual.
Value unless(const Value& usual, const Value& value) {
  return value == usual ? Value() : value_text(value);
}

void read_start_step(const Change& change) {
  Workspace& workspace = change.workspace;
  const int step =
      change.read({.types = takes::integer, .initial = Track::kEnd, .range = at_least(0)})
          .integer();
  if (!change.batch.has("autoplay") || !workspace.timeline.playing()) {
    workspace.timeline.seek(workspace.track(), step);
  } else if (step != Track::kEnd) {
    workspace.track().seek(step);
  }
}

Value write_start_step(const Written& from) {
  const Track& track = from.workspace.track();
  return track.fitting() ? unless(Track::kEnd, track.wanted_step())
                         : unless(track.steps, track.step());
}

constexpr Setting kScene[] = {
    {"algorithm",
     [](const Change& c) {
       c.scene.swap_in(c.scene.models[0],
                       c.spec(c.workspace.catalogue.algorithms, Scene{}.models[0]).id);
     },
     [](const Written& w) { return Value(w.scene.models[0].id); }},
    {"data",
     [](const Change& c) {
       // Points that are still there outlast the removal of this attribute.
       if (c.value.is_none() && !c.scene.generated()) return;
       c.scene.swap_in(c.scene.source, c.spec(c.workspace.catalogue.datasets, Scene{}.source).id);
     },
     [](const Written& w) { return unless("", w.scene.source.id); }},
    {"points", read_points,
     [](const Written& w) { return w.scene.generated() ? Value() : w.scene.table->X; }},
    {.name = "names", .read = read_names, .write = write_names, .describes = "points"},
    {.name = "labels", .read = read_classes, .write = write_classes, .describes = "points"},
    {.name = "class-names",
     .read = read_class_names,
     .write = write_class_names,
     .describes = "labels"},
    {"random-state",
     [](const Change& c) { c.scene.seed = c.read(random_state_parameter()).number(); },
     [](const Written& w) { return Value(value_text(w.scene.seed)); }},
};

constexpr auto kView = Setting::When::view;

constexpr Setting kPresentation[] = {
    {"controls", [](const Change& c) { c.workspace.presentation.controls = c.selection(); },
     [](const Written& w) { return selection_text(w.presentation.controls); }, kView},
    {"panels", [](const Change& c) { c.workspace.presentation.panels = c.selection(); },
     [](const Written& w) { return selection_text(w.presentation.panels); }, kView},
    {"open", [](const Change& c) { c.workspace.presentation.open = c.selection(); },
     [](const Written& w) { return selection_text(w.presentation.open); }, kView},
    {"closed", [](const Change& c) { c.workspace.presentation.closed = c.selection(); },
     [](const Written& w) { return selection_text(w.presentation.closed); }, kView},
    {"panel-options",
     [](const Change& c) {
       c.workspace.presentation.panel_options =
           parse_panel_options(c.workspace.catalogue, c.value.is_none() ? "" : c.value.text());
     },
     [](const Written& w) { return unless("", panel_options_text(w.presentation.panel_options)); },
     kView},
    {"show", [](const Change& c) { c.workspace.presentation.show = c.selection(); },
     [](const Written& w) { return selection_text(w.presentation.show); }, kView},
    {"readonly", [](const Change& c) { c.workspace.presentation.readonly = c.flag(); },
     [](const Written& w) { return unless(false, w.presentation.readonly); }, kView},
    {"theme",
     [](const Change& c) {
       c.workspace.presentation.theme =
           c.read({.initial = "auto", .choices = {"light", "dark", "auto"}}).text();
     },
     [](const Written& w) { return unless("auto", w.presentation.theme); }, kView},
    {"speed",
     [](const Change& c) {
       c.workspace.timeline.speed =
           c.read({.types = takes::real, .initial = 1, .range = between(0.01, 1000)}).number();
     },
     [](const Written& w) { return unless(1, w.workspace.timeline.speed); }, kView},
    // Playing is something that happens, and no part of what is saved.
    {"autoplay",
     [](const Change& c) {
       c.flag() ? c.workspace.timeline.play(c.workspace.track()) : c.workspace.timeline.pause();
     },
     nullptr, kView},
    {"start-step", read_start_step, write_start_step, kView},
};

}  // namespace

std::span<const Setting> scene_settings() {
  return kScene;
}

std::span<const Setting> view_settings() {
  return kPresentation;
}

}  // namespace cp::inline app
