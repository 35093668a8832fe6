#include "features/sharing/handout_state.hpp"

#include "app/view/folds.hpp"
#include "features/exercise/exercise_state.hpp"
#include "features/photo/photo_state.hpp"

namespace cp::inline features {
namespace {

void add_parameters(const Spec& spec, bool source, std::vector<Tickable>& items) {
  for (const Parameter& parameter : spec.parameters) {
    const bool main = parameter.control.place == Control::Place::main;
    const bool has_widget = parameter.control.place == Control::Place::more ||
                            (&parameter == plot_parameter(spec) && !parameter.choices.empty());
    if (!main && (source || !has_widget)) continue;
    const std::string name = hyphenated(parameter.name);
    if (source) {
      items.push_back({"data-" + name, parameter.name, false, spec.id});
    } else if (&parameter == spec.count_parameter()) {
      items.push_back({"k", parameter.name, main, spec.id});
    } else {
      items.push_back(
          {name == "algorithm" ? spec.id + '-' + name : name, parameter.name, main, spec.id});
    }
  }
}

bool is_exercise(const Scene& scene) {
  return is_by_hand(scene) || is_goal(scene);
}

/// Without whatever shows a step of the run, or a result.
Record by_hand_attributes(Record all, const Workspace& workspace) {
  for (const char* name :
       {"start-step", "open", "closed", "selected", "selection", "colour-by", "figure", "rows"})
    all.erase(name);
  if (is_exercise(workspace.scene())) return all;
  if (!has_points_for_hand(workspace)) {
    Record bare{{"algorithm", all["algorithm"]}};
    if (all.has("linkage")) bare.set("linkage", all["linkage"]);
    all = std::move(bare);
  }
  all.set("exercise", "by-hand");
  return all;
}

}  // namespace

bool can_be_by_hand(const Workspace& workspace) {
  constexpr std::string_view kAlgorithms[] = {"kmeans", "dbscan", "agglomerative", "mean-shift",
                                              "gaussian-mixture"};
  const Scene& scene = workspace.scene();
  return !is_exercise(scene) && !in_photo(scene) && count(scene.models) == 1 &&
         std::ranges::count(kAlgorithms, std::string_view(workspace.algorithm().id)) > 0;
}

bool has_points_for_hand(const Workspace& workspace) {
  constexpr int kMostPoints = 12;
  const Table& table = workspace.table();
  return workspace.scene().given() && table.rows() > 0 && table.rows() <= kMostPoints &&
         table.columns() == 2;
}

std::vector<Tickable> tickable_controls(const Workspace& workspace) {
  if (in_photo(workspace.scene())) {
    const std::string size = photo_size_option(workspace.catalogue, workspace.scene());
    return {{"playback", "share.playback", true},
            {"tools", "photo.share.open", true},
            {"algorithm", "share.algorithm"},
            {size, "photo.option.photo-" + size, true},
            {"position", "photo.option.photo-position"}};
  }
  std::vector<Tickable> items{{"playback", "share.playback", true},
                              {"tools", "share.tools", true},
                              {"data", "share.data"},
                              {"algorithm", "share.algorithm"}};
  add_parameters(workspace.algorithm(), false, items);
  if (workspace.algorithm().kind == Spec::Kind::detect)
    items.push_back({"novelty", "detector.novelty", workspace.scene().data.trained > 0});
  if (const Spec* dataset = workspace.dataset()) add_parameters(*dataset, true, items);
  return items;
}

std::vector<Tickable> tickable_panels(const Workspace& workspace) {
  if (in_photo(workspace.scene())) return {};
  std::vector<Tickable> items{
      {"steps", "section.steps"}, {"result", "section.result"}, {"rows", "rows.switch"}};
  for (const Fold& fold : folds_of(workspace)) items.push_back({fold.id, "panel." + fold.id});
  return items;
}

bool Handout::ticked(const Tickable& item) const {
  return item.usual != (std::ranges::count(flipped, item.word) > 0);
}

void Handout::flip(const Tickable& item) {
  if (std::erase(flipped, item.word) == 0) flipped.push_back(item.word);
}

std::string Handout::exercise(const Workspace& workspace) const {
  if (is_exercise(workspace.scene())) return exercise_of(workspace.scene()).kind;
  return by_hand && can_be_by_hand(workspace) ? "by-hand" : "";
}

Record Handout::attributes(const Workspace& workspace, const Attributes& source) const {
  Record all = source.write(is_tag() ? Detail::brief : Detail::pinned);
  // Readers get the theme of their own system.
  for (const Field& each : attributes_in(source.grammar, all, Phase::frame, Phase::frame))
    all.erase(each.name);
  // A file's other cells may be private, and readers see none of them.
  all.erase("table");
  if (!workspace.table().lines.empty()) {
    const Presentation& presentation = workspace.presentation;
    const std::vector<std::string> shared = workspace.table().column_names();
    if (!presentation.by_class && std::ranges::count(shared, presentation.colour_column) == 0)
      all.erase("colour-by");
    if (!presentation.rows.sort.cluster &&
        std::ranges::count(shared, presentation.rows.sort.column) == 0)
      all.erase("rows-sort");
    all.erase("rows-search");
  }
  if (exercise(workspace) == "by-hand") return by_hand_attributes(std::move(all), workspace);
  if (!at_step) all.erase("start-step");
  if (autoplay) all.set("autoplay", "");
  if (everything) {
    if (kind != "link") all.merge({{"controls", "all"}, {"panels", "all"}});
    return all;
  }
  for (const char* name : {"open", "closed"}) all.erase(name);
  const auto words = [this](const std::vector<Tickable>& items) {
    Selection selection{true};
    for (const Tickable& item : items) {
      if (ticked(item)) selection.words.push_back(item.word);
    }
    return selection;
  };
  Selection controls = words(tickable_controls(workspace));
  Selection panels = words(tickable_panels(workspace));
  // The rows lie under the plot, and have an attribute of their own.
  std::erase(panels.words, "rows") > 0 ? all.set("rows", "true") : all.erase("rows");
  // Any control brings the playback with it, unless this word says otherwise.
  if (!controls.words.empty() && !controls.lists("playback"))
    controls.words.emplace_back("no-playback");
  all.set("controls", controls.words.empty() ? "none" : selection_text(controls));
  if (!panels.words.empty()) all.set("panels", selection_text(panels));
  if (!controls.lists("tools")) all.set("readonly", "");
  return all;
}

}  // namespace cp::inline features
