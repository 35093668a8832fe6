#include "app/view/folds.hpp"

#include "app/attributes/value_text.hpp"
#include "core/text.hpp"

namespace cp::inline app {
namespace {

std::string option_key(const PanelSpec& spec, const std::string& name) {
  return spec.id + '.' + hyphenated(name);
}

}  // namespace

std::vector<Fold> folds_of(const Workspace& workspace) {
  const Presentation& presentation = workspace.presentation;
  std::vector<Fold> folds;
  for (const Chart& chart : workspace.track().shot.frame.charts)
    folds.push_back({chart.id, nullptr, &chart, true});
  for (const PanelSpec& spec : workspace.catalogue.panels) {
    if (!spec.only_if.empty() && !workspace.track().outcome.prepared.has(spec.only_if)) continue;
    if (spec.fold != PanelSpec::Fold::none && spec.serves(workspace.track().algorithm))
      folds.push_back({spec.id, &spec, nullptr, spec.fold == PanelSpec::Fold::open});
  }
  std::erase_if(folds, [&](const Fold& fold) {
    return !presentation.panels.has(fold.id) && fold.id != presentation.figure;
  });
  bool vacant = presentation.panels.all();
  for (Fold& fold : folds) {
    const bool suits =
        fold.open && presentation.panels.has(fold.id) && std::exchange(vacant, false);
    const bool first = suits || presentation.panels.lists(fold.id);
    fold.open = presentation.open.has(fold.id) || (first && !presentation.closed.has(fold.id));
  }
  return folds;
}

void toggle_fold(Workspace& workspace, const std::string& id) {
  Presentation& presentation = workspace.presentation;
  const auto is_open = [&] {
    return std::ranges::any_of(folds_of(workspace),
                               [&](const Fold& fold) { return fold.id == id && fold.open; });
  };
  const bool was_open = is_open();
  if (presentation.open.all()) {
    const std::vector<Fold> folds = folds_of(workspace);
    presentation.open.words.clear();
    for (const Fold& fold : folds) presentation.open.words.push_back(fold.id);
  }
  std::erase(presentation.open.words, id);
  std::erase(presentation.closed.words, id);
  if (is_open() == was_open)
    (was_open ? presentation.closed : presentation.open).words.push_back(id);
  for (Selection* each : {&presentation.open, &presentation.closed})
    each->given = !each->words.empty();
}

const PanelSpec* find_panel(const UiCatalogue& catalogue, std::string_view id) {
  const auto found = std::ranges::find(catalogue.panels, id, &PanelSpec::id);
  return found == catalogue.panels.end() ? nullptr : &*found;
}

Record panel_options(const Presentation& presentation, const PanelSpec& spec) {
  Record options;
  for (const Parameter& option : spec.options) {
    const Value& value = presentation.panel_options[option_key(spec, option.name)];
    if (!value.is_none()) options.set(option.name, value);
  }
  return options;
}

void set_panel_option(Presentation& presentation, const PanelSpec& spec, const Field& option) {
  presentation.panel_options.set(option_key(spec, option.name), option.value);
}

Record parse_panel_options(const UiCatalogue& catalogue, std::string_view text) {
  Record options;
  for (const std::string& word : split(text, " \t\n")) {
    const std::size_t equals = word.find('=');
    const std::string key = hyphenated(word.substr(0, equals));
    for (const PanelSpec& spec : catalogue.panels) {
      for (const Parameter& option : spec.options) {
        if (equals != std::string::npos && key == option_key(spec, option.name))
          options.set(key, parse_value(option, word.substr(equals + 1)));
      }
    }
    if (!options.has(key))
      throw Error(Error::kInvalidParameter, {"problem.unknown_option", {{"name", word}}});
  }
  return options;
}

std::string panel_options_text(const Record& options) {
  std::string text;
  for (const auto& [key, value] : options)
    text += (text.empty() ? "" : " ") + key + '=' + value_text(value);
  return text;
}

}  // namespace cp::inline app
