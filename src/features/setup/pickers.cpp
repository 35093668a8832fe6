#include "features/setup/pickers.hpp"

#include "ui/plot/thumbnail.hpp"
#include "ui/widgets/paragraph.hpp"

namespace cp::inline features {
namespace {

constexpr const char* kFirstData[] = {"shoppers", "moons", "circles", "stretched"};
constexpr float kTileHeight = 64;

/// The model that the dialog of algorithms is for.
struct Picking {
  int model = 0;
};

struct Tile {
  std::string id;
  std::string label;
  /// The id of its thumbnail, or else an icon.
  std::string picture;
  Icon icon = Icon::none;
  bool on = false;

  /// Its card, and its picture in `frame`. Returns whether it was pressed.
  bool draw_card(Ui& ui, const UiCatalogue& catalogue, const Box& box, const Box& frame) const {
    const Touch touch = ui.press(id, box);
    ui.paint.card(box, on ? ui.theme.accent : ui.theme.plot,
                  on || touch.hovered ? ui.theme.accent : ui.theme.line, 7);
    if (on) ui.paint.box(box.inset(2, 2), ui.theme.plot, 5);
    const auto found = std::ranges::find(catalogue.thumbnails, picture, &Thumbnail::id);
    if (found != catalogue.thumbnails.end())
      draw_thumbnail(ui, found->places, found->labels, frame);
    draw_icon(ui.paint, icon, frame.centre(), ui.theme.muted);
    ui.expose({.id = id,
               .kind = icon == Icon::none ? "toggle" : "button",
               .label = label,
               .box = box,
               .on = on});
    return touch.clicked;
  }

  bool draw(Ui& ui, const UiCatalogue& catalogue, const Box& box) const {
    Box frame = box.inset(3, 3);
    const Box words = frame.cut_bottom(17);
    const bool pressed = draw_card(ui, catalogue, box, frame);
    const std::string brief = picture + ".short";
    const bool shortened = ui.paint.width(label, kTiny) > words.width() && ui.texts.has(brief);
    ui.write(words, shortened ? ui.texts[brief] : label, ui.theme.text, kTiny, kMiddle);
    return pressed;
  }
};

/// The index of the one that was pressed, or -1.
int draw_tiles(Ui& ui, const UiCatalogue& catalogue, Stack& column, const std::vector<Tile>& tiles,
               int across, float height) {
  const float pitch = (column.width() + kGap) / across;
  int pressed = -1;
  Box row;
  for (int i = 0; i < count(tiles); ++i) {
    if (i % across == 0) row = column.take(height + kGap).cut_top(height);
    const float left = std::round(row.left + pitch * (i % across));
    if (tiles[i].draw(ui, catalogue, {left, row.top, left + std::floor(pitch - kGap), row.bottom}))
      pressed = i;
  }
  return pressed;
}

/// The one in use takes the last place if it has none.
std::vector<Tile> tiles_of(const Ui& ui, const std::string& prefix, std::vector<std::string> ids,
                           const std::string& used) {
  if (!used.empty() && std::ranges::count(ids, used) == 0) ids.back() = used;
  std::vector<Tile> tiles;
  tiles.reserve(ids.size());
  for (const std::string& id : ids)
    tiles.push_back({prefix + id, ui.texts[id + ".title"], id, Icon::none, id == used});
  return tiles;
}

void pick_data(UiState& state, const std::string& id) {
  Scene scene = state.workspace.scene();
  scene.set_generator(id);
  state.workspace.edit(std::move(scene));
  state.dialog.id.clear();
}

void pick_algorithm(UiState& state, int model, const std::string& id) {
  Scene scene = state.workspace.scene();
  // Undo may have taken the model away.
  if (model < count(scene.models)) scene.swap_in(scene.models[model], id);
  state.workspace.edit(std::move(scene));
  state.dialog.id.clear();
}

}  // namespace

void draw_data_tiles(Ui& ui, UiState& state, Stack& column) {
  const Workspace& workspace = state.workspace;
  std::vector<Tile> tiles = tiles_of(ui, "data.", {std::begin(kFirstData), std::end(kFirstData)},
                                     workspace.scene().data.generator.id);
  if (!workspace.presentation.readonly)
    tiles.push_back(
        {"table.open", ui.texts["data.file"], "", Icon::plus, !workspace.table().lines.empty()});
  tiles.push_back({"data", ui.texts["data.all"], "", Icon::more});
  const int pressed =
      draw_tiles(ui, workspace.catalogue, column, tiles, column.width() > 440 ? 6 : 3, kTileHeight);
  if (pressed < 0) return;
  const Tile& tile = tiles[pressed];
  tile.picture.empty() ? state.open_dialog(tile.id == "data" ? "datasets" : "table")
                       : pick_data(state, tile.picture);
}

void draw_data_buttons(Ui& ui, UiState& state, Stack& column) {
  if (state.workspace.table().lines.empty()) column.take(kGap);
  if (!state.workspace.presentation.readonly &&
      column.button({.id = "table.open", .label = ui.texts["data.another_file"]}))
    state.open_dialog("table");
  if (column.button({.id = "data", .label = ui.texts["data.other"]})) state.open_dialog("datasets");
}

void draw_algorithm_tiles(Ui& ui, UiState& state, Stack& column, int model) {
  const UiCatalogue& catalogue = state.workspace.catalogue;
  const std::string own = model == 0 ? "algorithm" : std::to_string(model) + ".algorithm";
  std::vector<std::string> ids;
  for (const int contrast : {1, 2})
    ids.push_back(std::ranges::find(catalogue.algorithms, contrast, &Spec::contrast)->id);
  std::vector<Tile> tiles = tiles_of(ui, own + '.', ids, state.workspace.algorithm(model).id);
  tiles.push_back({own, ui.texts.plain({"algorithm.all", {{"count", count(catalogue.algorithms)}}}),
                   "", Icon::more});
  const int pressed = draw_tiles(ui, catalogue, column, tiles, 3, kTileHeight);
  if (pressed < 0) return;
  state.of<Picking>().model = model;
  tiles[pressed].picture.empty() ? state.open_dialog("algorithms")
                                 : pick_algorithm(state, model, tiles[pressed].picture);
}

void draw_datasets_dialog(Ui& ui, UiState& state, Stack& column) {
  const Workspace& workspace = state.workspace;
  for (const bool made_up : {true, false}) {
    std::vector<Tile> tiles;
    for (const Spec& spec : workspace.catalogue.datasets) {
      if (is_made_up(spec) == made_up)
        tiles.push_back({"pick." + spec.id, ui.texts[spec.id + ".title"], spec.id, Icon::none,
                         &spec == workspace.dataset()});
    }
    column.heading(made_up ? "data.made_up_ones" : "data.real_ones");
    const int pressed = draw_tiles(ui, workspace.catalogue, column, tiles,
                                   std::max(static_cast<int>(column.width() / 100), 3), 96);
    if (pressed >= 0) pick_data(state, tiles[pressed].picture);
  }
}

void draw_algorithms_dialog(Ui& ui, UiState& state, Stack& column) {
  constexpr float kPicture = 76;
  constexpr float kHeight = 72;
  const UiCatalogue& catalogue = state.workspace.catalogue;
  const int model = std::min(state.of<Picking>().model, count(state.workspace.scene().models) - 1);
  const int across = std::max(static_cast<int>(column.width() / 300), 1);
  const float width = std::floor((column.width() + kGap) / across) - kGap;
  std::vector<std::string> ideas;
  for (const Spec& spec : catalogue.algorithms) {
    if (std::ranges::count(ideas, spec.idea) == 0) ideas.push_back(spec.idea);
  }
  for (const std::string& idea : ideas) {
    column.heading("idea." + idea);
    Box row;
    for (const Spec& spec : catalogue.algorithms) {
      if (spec.idea != idea) continue;
      if (row.width() < width) row = column.take(kHeight + kGap).cut_top(kHeight);
      const Box box = row.cut_left(width);
      row.cut_left(kGap);
      Box words = box.inset(5, 5);
      const Box frame = words.cut_left(kPicture);
      words.cut_left(8);
      const Tile tile{"pick." + spec.id, ui.texts[spec.id + ".title"], spec.id, Icon::none,
                      &spec == &state.workspace.algorithm(model)};
      if (tile.draw_card(ui, catalogue, box, frame)) pick_algorithm(state, model, spec.id);
      const Paragraph suits(ui.paint, ui.texts.spans({spec.id + ".suits"}), kTiny, words.width());
      words.cut_top(std::max(std::floor((words.height() - 18 - suits.height()) / 2), -2.0F));
      ui.paint.text({words.left, words.cut_top(18).centre().y},
                    fitted(ui.paint, tile.label, kStrong, words.width()), ui.theme.text, kStrong,
                    kLeft);
      suits.draw(ui.paint, {words.left, words.top}, ui.theme.muted);
      ui.expose({.id = tile.id + ".suits", .kind = "text", .label = suits.plain(), .box = words});
    }
  }
}

}  // namespace cp::inline features
