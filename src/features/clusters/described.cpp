#include "features/clusters/described.hpp"

#include "app/view/cluster_names.hpp"
#include "app/view/folds.hpp"
#include "features/clusters/clusters.hpp"
#include "ui/on_demand.hpp"

namespace cp::inline features {
namespace {

struct Descriptions {
  std::map<std::string, Described> by_question;
};

void name_clusters(const Workspace& workspace, Track& track, Described& described) {
  const std::vector<GivenName>& given = workspace.scene().data.cluster_names;
  std::vector<std::string>& given_names = described.given_names;
  const bool refitted =
      std::exchange(described.result_serial, track.result_serial) != track.result_serial;
  if (refitted || described.given != given) {
    described.given = given;
    given_names.clear();
    const std::vector<int> labels = named_clusters(given, track.labels.integers());
    for (int i = 0; i < count(labels); ++i) {
      given_names.resize(std::max(count(given_names), labels[i] + 1));
      if (labels[i] >= 0) given_names[labels[i]] = given[i].name;
    }
  }
  track.names = given_names;
  if (!described.current) return;
  described.names.clear();
  for (const Card& card : described.cards.cards) {
    track.names.resize(std::max(count(track.names), card.label + 1));
    if (card.label >= 0 && track.names[card.label].empty()) track.names[card.label] = card.name;
    described.names.push_back(card.label < 0 ? card.name : track.names[card.label]);
  }
}

}  // namespace

bool is_own_table(const Workspace& workspace) {
  const Scene& scene = workspace.scene();
  const Table& table = scene.table();
  // A link carries a table without its file.
  const bool linked = count(table.schema) > 2 && table.rows() > kMostNamed;
  return scene.given() ? !table.lines.empty() || table.file_columns || linked
                       : scene.data.generator.id == "penguins";
}

bool cards_lead(const Workspace& workspace) {
  const Presentation& presentation = workspace.presentation;
  return presentation.controls.all() && presentation.panels.all() && is_own_table(workspace) &&
         workspace.algorithm().kind == Spec::Kind::cluster &&
         find_panel(workspace.catalogue, "profile")->serves(workspace.algorithm().id);
}

Described* describe(Ui& ui, UiState& state, const char* analysis, Record options, int model) {
  Track& track = state.workspace.track(model);
  const PanelSpec& spec = *find_panel(state.workspace.catalogue, analysis);
  Described& described = state.of<Descriptions>().by_question[analysis + std::to_string(model)];
  if (track.steps == 0 || track.wanted().stands_in || !spec.serves(track.algorithm)) {
    described = {};
    return nullptr;
  }
  options.set("words", ui.texts.lines("cards.") + ui.texts.lines("column."));
  const Answer& answer = track.ask(spec, std::move(options));
  described.answer = &answer;
  described.current = answer.current;
  const Value& source = answer.panel.values["cards"];
  if (std::exchange(described.source, source) != source) {
    described.cards = source.is_none() ? Cards{} : unpacked<Cards>(source);
    described.names.clear();
    for (const Card& card : described.cards.cards) described.names.push_back(card.name);
  }
  if (answer.current) described.colours = track.colours;
  return &described;
}

Described* describe_clusters(Ui& ui, UiState& state, int model) {
  Workspace& workspace = state.workspace;
  Track& track = workspace.track(model);
  Described* described = describe(ui, state, "profile", {}, model);
  if (described == nullptr || workspace.algorithm(model).kind != Spec::Kind::cluster) {
    track.names.clear();
  } else if (!track.fitting()) {
    name_clusters(workspace, track, *described);
  }
  return described;
}

bool want_names(Ui& ui, UiState& state) {
  bool ready = true;
  for (int model = 0; model < count(state.workspace.scene().models); ++model) {
    const Described* described = describe_clusters(ui, state, model);
    ready = ready && !state.workspace.track(model).fitting() &&
            (described == nullptr || described->current);
  }
  return ready;
}

void tend_clusters(Ui& ui, UiState& state) {
  Workspace& workspace = state.workspace;
  const Scene& scene = workspace.scene();
  if (workspace.track().wanted().stands_in) return workspace.track().names.clear();
  const auto shows_cards = [](const Fold& fold) { return fold.id == "profile" && fold.open; };
  const bool on_show =
      scene.mode == Scene{}.mode &&
      (cards_lead(workspace) || std::ranges::any_of(folds_of(workspace), shows_cards));
  // Names that a dialog has asked for last as long as it does.
  if (on_show || !scene.data.cluster_names.empty() ||
      (!state.dialog.id.empty() && !workspace.track().names.empty())) {
    on_demand<want_names>(ui, state);
    return;
  }
  for (int model = 0; model < count(scene.models); ++model) workspace.track(model).names.clear();
}

void draw_badge(Ui& ui, Pixel centre, int label, const Colours& colours) {
  const std::string text = label < 0 ? "×" : std::to_string(label);
  const TextStyle style{text.size() > 2 ? 9.0F : 11.0F, true};
  const float half = std::max(8.5F, ui.paint.width(text, style) / 2 + 2);
  ui.paint.box(around(centre, half, 8.5F), ui.theme.cluster(colours.of(label)), 8.5F);
  ui.paint.text(centre, text, ui.theme.plot, style, kMiddle);
}

}  // namespace cp::inline features
