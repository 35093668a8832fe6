#include "features/explore/explore.hpp"

#include "app/view/offered.hpp"
#include "features/clusters/clusters.hpp"
#include "features/explore/control_bar.hpp"
#include "features/explore/explanation.hpp"
#include "features/explore/figure.hpp"
#include "features/explore/invitation.hpp"
#include "features/explore/map_offer.hpp"
#include "features/notes/note_bar.hpp"
#include "features/rows/rows.hpp"
#include "features/setup/setup.hpp"
#include "features/shell/layout.hpp"
#include "features/shell/notices.hpp"
#include "features/verdict/verdict.hpp"
#include "ui/controls/class_legend.hpp"
#include "ui/controls/mark_legend.hpp"
#include "ui/controls/narration.hpp"
#include "ui/controls/toolbar.hpp"
#include "ui/on_demand.hpp"

namespace cp::inline features {
namespace {

constexpr float kSideWidth = 256;
constexpr float kCardsWidth = 296;
constexpr float kBothSidesFrom = 1040;
constexpr float kLeastPlotHeight = 200;
/// From this height on there is room for the rows under the plot.
constexpr float kRowsFrom = 480;

/// The tab that was picked, where the panels are tabs.
struct Tab {
  std::string id;
  /// Whether the cards led in the last frame.
  bool cards = false;
};

void rule(Ui& ui, const Box& box) {
  ui.paint.box(box, ui.theme.line, 0);
}

float toolbar_height(const Ui& ui, const Presentation& presentation) {
  return offers_tools(presentation) ? ui.row + 14 : 0;
}

bool rests(const Workspace& workspace) {
  return !workspace.timeline.playing() && workspace.track().wanted_step() == kLastStep;
}

/// The plot, with its tools, its legend and its sentence.
Places draw_stage(Ui& ui, UiState& state, Box box, bool over_rows = false) {
  // Over the rows, a phone has room for the plot and for what has gone wrong.
  const bool bare = over_rows && ui.row > 30 && state.page && rests(state.workspace) &&
                    state.workspace.track().problem.empty() && !state.workspace.track().overdue();
  const Box narration = box.cut_bottom(bare ? 0 : narration_height(box.width()));
  ui.paint.box(box, ui.theme.plot, 0);
  if (const float height = toolbar_height(ui, state.workspace.presentation); height > 0) {
    Box row = box.cut_top(height).inset(12, 7);
    if (!invites(ui, state) || over_rows) draw_rows_switch(ui, state, row, over_rows);
    draw_toolbar(ui, state, row);
  }
  if (state.tool == &kNoteTool) on_demand<draw_note_bar>(ui, state, box);
  Box plot = box;
  draw_figure(ui, state, plot);
  if (plot.width() > 1 && plot.height() > 1) {
    draw_classes(ui, state, plot);
    if (!bare) draw_legend(ui, state.workspace, plot.cut_top(legend_height(plot)).inset(14, 0));
    if (!bare) draw_map_offer(ui, state, plot);
    state.plot.draw(ui, plot, *state.tool, std::exchange(state.lit, {}));
  }
  if (!bare) draw_narration(ui, state, narration, reset_width(ui, state));
  return {box, narration.inset(10, 0)};
}

Places draw_plot_area(Ui& ui, UiState& state, Box box) {
  const Workspace& workspace = state.workspace;
  const bool full = workspace.presentation.controls.all();
  const bool phone = ui.row > 30;
  const bool listed = shows_rows(workspace, !phone && box.height() >= kRowsFrom);
  // The rows take the place of the playback, while it rests at the result.
  const bool barred = !(listed && full && rests(workspace) && (phone || is_own_table(workspace)));
  const ControlBar bar(ui, state, box.width(), full);
  const Box bar_box = box.cut_bottom(barred ? bar.height() : 0);
  const float share = std::clamp((phone ? 0.46F : 0.36F) * box.height(), 150.0F, 420.0F);
  const Box rows = box.cut_bottom(listed ? std::round(std::min(share, box.height() / 2)) : 0);
  const Places places = draw_stage(ui, state, box, listed);
  if (listed) on_demand<draw_rows>(ui, state, rows);
  if (barred) bar.draw(bar_box);
  return places;
}

/// For an embed's panels under the plot. A plot gains little from being as tall as it is wide, so
/// the rest of a tall element goes to them.
float room_below(Ui& ui, UiState& state, const Box& box) {
  const float width = box.width();
  const float stage =
      0.85F * width + narration_height(width) + ControlBar(ui, state, width, false).height();
  return std::max(0.36F * box.height(), box.height() - stage);
}

void draw_setup(Ui& ui, UiState& state, const Box& box) {
  Stack column(ui, "setup", box);
  column.heading("section.data");
  draw_data_section(ui, state, column);
  column.heading("section.algorithm");
  draw_algorithm_section(ui, state, column);
  draw_verdict_box(ui, state, column);
}

/// `bar` is the controls, if they scroll with the panels.
void draw_side(Ui& ui, UiState& state, const Box& box, bool inviting = false,
               const ControlBar* bar = nullptr) {
  Stack column(ui, "explanation", box);
  if (bar != nullptr) {
    const float top = column.take(std::max(bar->height() - 4, 0.0F)).top - 5;
    bar->draw({box.left, top, box.right, top + bar->height()});
  }
  if (inviting) draw_invitation(ui, state, column);
  draw_explanation(ui, state, column);
  const Track& track = state.workspace.track();
  if (track.overdue() && track.steps > 0) ui.paint.box(box, faded(ui.theme.panel, 0.55), 0);
}

/// An embed whose panels lie under its plot. If that would leave the plot too low, as in an iframe
/// on a phone, the controls scroll with the panels.
Places draw_stacked_embed(Ui& ui, UiState& state, Box box) {
  const float height = box.height();
  const ControlBar bar(ui, state, box.width(), false);
  const float shared = height - toolbar_height(ui, state.workspace.presentation) -
                       legend_height({0, 0, box.width(), kLeastPlotHeight}) -
                       narration_height(box.width());
  const float usual = room_below(ui, state, box);
  const bool cramped = shared - bar.height() - usual < kLeastPlotHeight;
  const float left = shared - std::max(kLeastPlotHeight + 1, 0.33F * height);
  Box below = box.cut_bottom(std::round(cramped ? std::max(left, 0.25F * height) : usual));
  const Places places = cramped ? draw_stage(ui, state, box) : draw_plot_area(ui, state, box);
  rule(ui, below.cut_top(1));
  draw_side(ui, state, below, false, cramped ? &bar : nullptr);
  return places;
}

/// The one that is on show. A table opens on its cards, unless its scene has folds open.
std::string& picked_tab(UiState& state, const std::vector<std::string>& tabs) {
  const Presentation& presentation = state.workspace.presentation;
  auto& [picked, had_cards] = state.of<Tab>();
  const bool cards = std::ranges::count(tabs, "clusters") > 0;
  const bool absent = std::ranges::count(tabs, picked) == 0;
  if (cards && (absent || (!had_cards && picked != "algorithm")))
    picked = presentation.open.given ? "steps" : "clusters";
  had_cards = cards;
  // With the cards, a selected point is shown in the table of rows.
  if (cards && picked != "steps" && state.revealed == kSelectTool.fold) state.revealed.clear();
  if (!state.revealed.empty() && presentation.panels.has(state.revealed)) picked = "steps";
  if (std::ranges::count(tabs, picked) == 0) picked = tabs[0] == "start" ? "start" : "algorithm";
  return picked;
}

/// `setup` and `explained` say whether it holds the left side, and the right.
void draw_tabs(Ui& ui, UiState& state, Box box, bool setup, bool explained) {
  std::vector<std::string> tabs;
  if (setup && invites(ui, state)) tabs.emplace_back("start");
  if (setup) tabs.insert(tabs.end(), {"data", "algorithm"});
  if (cards_lead(state.workspace)) tabs.emplace_back("clusters");
  if (explained) tabs.emplace_back("steps");
  std::string& picked = picked_tab(state, tabs);
  Box row = box.cut_top(ui.row + 4);
  rule(ui, {row.left, row.bottom - 1, row.right, row.bottom});
  const auto width_of = [&](const std::string& tab) {
    return ui.paint.width(ui.texts["section." + tab], kStrong);
  };
  float spare = row.width();
  for (const std::string& tab : tabs) spare -= width_of(tab);
  for (const std::string& tab : tabs) {
    const Box own = row.cut_left(width_of(tab) + spare / count(tabs));
    const std::string id = "tab." + tab;
    const Touch touch = ui.press(id, own);
    if (touch.clicked) picked = tab, state.revealed.clear();
    const bool on = picked == tab;
    const std::string label = ui.texts["section." + tab];
    ui.paint.text(own.centre(), label, on ? ui.theme.link : ui.theme.muted, on ? kStrong : kBody,
                  kMiddle);
    if (on)
      ui.paint.box({own.left + 8, own.bottom - 2, own.right - 8, own.bottom}, ui.theme.link, 0);
    ui.expose({.id = id, .kind = "toggle", .label = label, .box = own.inset(3, 3), .on = on});
  }
  if (picked == "steps") return draw_side(ui, state, box);
  if (picked == "clusters") return on_demand<draw_clusters>(ui, state, box);
  Stack column(ui, picked, box, {14, picked == "start" ? 0.0F : 8.0F});
  if (picked == "start") return draw_invitation(ui, state, column);
  if (picked == "data") return draw_data_section(ui, state, column);
  draw_algorithm_section(ui, state, column);
  draw_verdict_box(ui, state, column);
}

}  // namespace

Places draw_explore(Ui& ui, UiState& state, Box box) {
  const Presentation& presentation = state.workspace.presentation;
  const bool full = presentation.controls.all();
  const bool explained = !presentation.panels.words.empty() && !presentation.panels.lists("none");
  const float width = box.width();
  if (!full && !explained) return draw_plot_area(ui, state, box);
  // On a phone the rows take the place of the panels.
  if (is_stacked(box) && shows_rows(state.workspace, false)) return draw_plot_area(ui, state, box);
  if (is_stacked(box) && !full) return draw_stacked_embed(ui, state, box);
  // A phone has room for the notes' bar or for the tabs.
  if (is_stacked(box) && state.tool == &kNoteTool) return draw_plot_area(ui, state, box);
  if (is_stacked(box)) {
    Box below = box.cut_bottom(std::round(box.height() * 0.33F));
    const Places places = draw_plot_area(ui, state, box);
    rule(ui, below.cut_top(1));
    draw_tabs(ui, state, below, true, explained);
    return places;
  }
  const bool tabbed = full && explained && width < kBothSidesFrom;
  const bool cards = cards_lead(state.workspace);
  const float side =
      std::min(cards && tabbed ? kCardsWidth : kSideWidth, std::round(width * 0.36F));
  if (full) {
    tabbed ? draw_tabs(ui, state, box.cut_left(side), true, true)
           : draw_setup(ui, state, box.cut_left(side));
    rule(ui, box.cut_left(1));
  }
  Box right = box.cut_right(explained && !tabbed ? (cards ? kCardsWidth : side) : 0);
  const Places places = draw_plot_area(ui, state, box);
  if (right.width() == 0) return places;
  rule(ui, right.cut_left(1));
  if (cards) {
    draw_tabs(ui, state, right, false, true);
  } else {
    draw_side(ui, state, right, invites(ui, state));
  }
  return places;
}

}  // namespace cp::inline features
