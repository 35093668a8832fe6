#include "protocol/overview.hpp"

#include "app/scene/comparison.hpp"
#include "app/view/folds.hpp"
#include "features/compare/compare.hpp"
#include "ui/plot/thumbnail.hpp"
#include "ui/widgets/paragraph.hpp"

namespace cp::inline features {
namespace {

constexpr float kLeastCell = 74;
constexpr float kTitleWidth = 130;
constexpr float kLargestCell = 108;
constexpr float kWidest = 1000;

struct Overview {
  double seed = 0;
  /// By algorithm.
  std::map<std::string, std::vector<OverviewCell>> rows;
};

/// Asks for the first algorithms that have no row yet, so that the grid fills from the top. Each
/// question has more of them than the last, to keep every core busy.
void fetch_rows(UiState& state) {
  Workspace& workspace = state.workspace;
  auto& [seed, rows] = state.of<Overview>();
  if (std::exchange(seed, workspace.scene().seed) != workspace.scene().seed) rows.clear();
  while (true) {
    Value::List wanted;
    const int most = 2 * (count(rows) + 1);
    for (const Spec& spec : workspace.catalogue.algorithms) {
      if (spec.kind == Spec::Kind::cluster && !rows.contains(spec.id) && count(wanted) < most)
        wanted.emplace_back(spec.id);
    }
    if (wanted.empty()) return;
    const OverviewRequest request{wanted, seed};
    const PanelSpec& analysis = *find_panel(workspace.catalogue, "overview");
    const Record& answer = workspace.track().ask(analysis, to_record(request)).panel.values;
    if (from_record<OverviewRequest>(answer) != request) return;
    for (const Value& id : wanted) read_if_given(answer[id.text()], rows[id.text()]);
  }
}

void draw_cell(Ui& ui, Workspace& workspace, const Spec& spec, const OverviewCell& cell,
               const Box& box, bool visible) {
  const std::string& data = cell.data;
  const std::string id = "cell." + spec.id + '.' + data;
  const std::string label = ui.texts.plain(
      {"overview.cell", {{"algorithm", spec.id + ".title"}, {"data", data + ".title"}}});
  const Touch touch = ui.press(id, box);
  if (visible) {
    ui.paint.card(box, ui.theme.plot, touch.hovered ? ui.theme.accent : ui.theme.line, 6);
    draw_thumbnail(ui, cell.X.matrix(), cell.labels.integers(), box);
  }
  if (touch.hovered) ui.tip = label;
  ui.expose({.id = id, .kind = "button", .label = label, .box = box});
  if (!touch.clicked) return;
  Scene scene = workspace.scene();
  scene.set_generator(data);
  scene.swap_in(scene.models[0], spec.id);
  scene.data = {.generator = {data}};
  scene.models[0].chosen = cell.chosen;
  scene.pipeline = {};
  set_mode(scene, workspace.catalogue, Scene{}.mode);
  workspace.put(std::move(scene));
}

}  // namespace

Places draw_overview(Ui& ui, UiState& state, Box box) {
  Workspace& workspace = state.workspace;
  fetch_rows(state);
  Stack column(ui, "overview", box, {std::max(14.0F, std::round((box.width() - kWidest) / 2)), 10});
  column.paragraph("overview.about", {"overview.about"}, kBody, ui.theme.muted);
  column.take(8);
  const Button back{.id = "overview.back", .label = ui.texts["overview.back"], .icon = Icon::back};
  Box beside_back = column.take(ui.row);
  column.take(kGap);
  if (back.at_left(ui, beside_back)) {
    Scene scene = workspace.scene();
    set_mode(scene, workspace.catalogue, "compare");
    workspace.edit(std::move(scene));
  }
  const auto& rows = state.of<Overview>().rows;
  bool first = true;
  for (const Spec& spec : workspace.catalogue.algorithms) {
    const auto found = rows.find(spec.id);
    if (found == rows.end() || found->second.empty()) continue;
    const std::vector<OverviewCell>& cells = found->second;
    // Where a row does not fit beside its title, it goes under it and is folded in two.
    const bool wide = column.width() >= kTitleWidth + kLeastCell * count(cells);
    const int across = wide ? count(cells) : (count(cells) + 1) / 2;
    const float side =
        std::min(std::floor((column.width() - (wide ? kTitleWidth : 0)) / across), kLargestCell);
    const std::string title = ui.texts[spec.id + ".title"];
    Box row = column.take(wide ? (first ? 22 : 0) : 28);
    if (!wide) ui.paint.text({row.left + 2, row.centre().y}, title, ui.theme.text, kStrong, kLeft);
    row.left += kTitleWidth;
    for (int i = 0; wide && first && i < count(cells); ++i) {
      const std::string name = ui.texts[cells[i].data + ".title"];
      ui.paint.text(row.cut_left(side).centre(), fitted(ui.paint, name, kSmall, side - 4),
                    ui.theme.text, kSmall, kMiddle);
    }
    first = false;
    for (int i = 0; i < count(cells); ++i) {
      if (i % across == 0) row = column.take(side);
      if (wide && i == 0) {
        const Paragraph name(ui.paint, {{title, true}}, kBody, kTitleWidth - 8);
        name.draw_centred(ui.paint, row.cut_left(kTitleWidth), ui.theme.text);
      }
      const bool visible = row.bottom > box.top && row.top < box.bottom;
      draw_cell(ui, workspace, spec, cells[i], row.cut_left(side).inset(2, 2), visible);
    }
  }
  return {box, beside_back};
}

}  // namespace cp::inline features
