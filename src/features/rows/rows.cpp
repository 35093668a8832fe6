#include "features/rows/rows.hpp"

#include <algorithm>
#include <numeric>

#include "app/scene/own_columns.hpp"
#include "app/view/cells.hpp"
#include "app/view/cluster_names.hpp"
#include "app/view/selected_cluster.hpp"
#include "features/clusters/clusters.hpp"
#include "features/export/export_dialog.hpp"
#include "features/rows/grid.hpp"
#include "protocol/column_words.hpp"
#include "ui/widgets/inputs.hpp"
#include "ui/widgets/paragraph.hpp"

namespace cp::inline features {
namespace {

/// Sorting and searching go on until a frame is this old.
constexpr double kListingMs = 14;

struct Rows {
  Listing listing;
  Grid grid;
  RowQuery query;
  /// What `query.columns` were made from.
  std::shared_ptr<const OwnColumns> own;
  Value labels;
  std::vector<std::string> names;
  const Texts* texts = nullptr;
  /// The cluster that `query.selection` is, if it is one.
  std::optional<int> cluster;
  /// The points that were ringed in the last frame, and one that is yet to be scrolled to.
  std::vector<int> ringed;
  int sought = -1;
  /// What decided the marks that the plot was last given.
  std::tuple<int, std::string, int> marked;
};

/// Each row's cluster, as a category. Noise is its last text.
ColumnPtr cluster_column(const Texts& texts, const Workspace& workspace) {
  const std::span<const int> labels = result_labels(workspace);
  const bool judged = workspace.algorithm().kind == Spec::Kind::detect;
  OwnColumn column{.name = texts[judged ? "rows.verdict" : "rows.cluster"],
                   .kind = Column::Kind::category,
                   .codes = std::vector(workspace.table().rows(), -1)};
  const int clusters = labels.empty() ? 0 : std::max(std::ranges::max(labels) + 1, 0);
  for (int label = 0; label < clusters; ++label)
    column.add_text(judged ? texts[label == 0 ? "rows.inlier" : "rows.outlier"]
                           : cluster_name(texts, workspace.track(), label));
  const int noise = column.add_text(texts[judged ? "rows.outlier" : "role.noise"]);
  for (int row = 0; row < count(labels); ++row)
    column.codes[row] = labels[row] == kNoise ? noise : std::max(labels[row], -1);
  return std::make_shared<OwnColumn>(std::move(column));
}

/// For a table of nothing but vectors, whose rows have no other mark.
ColumnPtr row_numbers(const Texts& texts, int rows) {
  OwnColumn column{.name = texts["rows.number"], .numbers = std::vector<double>(rows)};
  std::iota(column.numbers.begin(), column.numbers.end(), 0);
  return std::make_shared<OwnColumn>(std::move(column));
}

/// Brings the query up to date with the Scene. Returns whether other rows are to come first.
bool follow(const Ui& ui, const Workspace& workspace, Rows& rows) {
  RowQuery& query = rows.query;
  const Track& track = workspace.track();
  const std::shared_ptr<const OwnColumns>& own = own_columns(workspace.table());
  const Value labels = result_labels(workspace).empty() ? Value() : track.labels;
  const Value& selection = workspace.scene().data.selection;
  const bool relabelled = std::exchange(rows.labels, labels) != labels;
  const bool reselected = std::exchange(query.selection, selection) != selection;
  if (relabelled || reselected) rows.cluster = selected_cluster(workspace);
  if (relabelled || own != rows.own || track.names != rows.names || rows.texts != &ui.texts) {
    rows.own = own;
    rows.names = track.names;
    rows.texts = &ui.texts;
    query.rows = workspace.table().rows();
    query.columns.assign(1, cluster_column(ui.texts, workspace));
    for (const OwnColumn& column : *own) query.columns.emplace_back(own, &column);
    if (own->empty()) query.columns.push_back(row_numbers(ui.texts, query.rows));
  }
  const RowsView& view = workspace.presentation.rows;
  const std::string before = query.sorted_by ? query.sorted_by->name : "";
  query.sorted_by = view.sort.cluster ? query.columns[0] : nullptr;
  for (int j = 1; j < count(query.columns) && !view.sort.column.empty(); ++j) {
    if (query.columns[j]->name == view.sort.column) query.sorted_by = query.columns[j];
  }
  const bool turned = std::exchange(query.descending, view.descending) != view.descending;
  const bool searched = std::exchange(query.search, view.search) != view.search;
  return reselected || turned || searched ||
         before != (query.sorted_by ? query.sorted_by->name : "");
}

/// A press on a title sorts upwards, the next downwards, and the third not at all.
void sort_by(RowsView& view, const RowQuery& query, int column) {
  const RowsView::Sort pressed{column == 0 ? "" : query.columns[column]->name, column == 0};
  const bool again = pressed == view.sort;
  view.sort = again && view.descending ? RowsView::Sort{} : pressed;
  view.descending = again && !view.descending;
}

std::string title_of_rows(const Texts& texts, const Workspace& workspace, const Rows& rows) {
  const Listing& listing = rows.listing;
  const int selected = count(workspace.scene().selection());
  const int all = selected > 0 ? selected : workspace.table().rows();
  Message title{selected > 0 ? "rows.selected" : "rows.all", {{"rows", all}}};
  if (rows.cluster) {
    const OwnColumn& clusters = *rows.query.columns[0];
    title.key = "rows.in";
    title.values.set("name", shown_cell(clusters, workspace.scene().selection()[0]));
  }
  if (listing.query().search.empty()) return texts.plain(title);
  return texts.plain(
      {"rows.found", {{"found", count(listing.rows())}, {"of", texts.plain(title)}}});
}

void draw_colour_menu(Ui& ui, Presentation& presentation, const OwnColumns& columns,
                      const Box& box) {
  Menu menu{"rows.colour", ui.texts["rows.colour"]};
  const auto add = [&](const std::string& name) {
    menu.options.push_back(ui.texts.plain({"rows.colour.by", {{"name", name}}}));
  };
  add(ui.texts["rows.cluster"]);
  for (const OwnColumn& column : columns) {
    if (column.name == presentation.colour_column) menu.chosen = count(menu.options);
    add(column_title(ui.texts, column));
  }
  if (presentation.by_class) {
    menu.chosen = count(menu.options);
    add(ui.texts["rows.colour.label"]);
  }
  const auto picked = menu.draw(ui, box);
  if (!picked || *picked > count(columns)) return;
  presentation.by_class = false;
  presentation.colour_column = *picked > 0 ? columns[*picked - 1].name : "";
}

void draw_search(Ui& ui, std::string& search, const Box& box) {
  const std::string id = "rows.search";
  const std::string label = ui.texts[id];
  if (const auto typed = ui.mirror.take(id)) search = *typed;
  ui.paint.card(box, ui.theme.field, ui.theme.edge, 6);
  ui.paint.text({box.left + 10, box.centre().y},
                fitted(ui.paint, search.empty() ? label : search, kBody, box.width() - 16),
                search.empty() ? ui.theme.muted : ui.theme.text, kBody, kLeft);
  ui.expose({.id = id, .kind = "field", .label = label, .box = box, .value = search, .on = true});
}

void cluster_alone(UiState& state) {
  Workspace& workspace = state.workspace;
  Scene scene = workspace.scene();
  scene.keep_rows(workspace.scene().selection());
  scene.data.selection = {};
  drop_starts(workspace.catalogue, scene);
  workspace.edit(std::move(scene));
  state.plot.fit();
}

/// What can be done with the rows on show: those that a search found can become the selection.
std::vector<Button> actions_for(const Ui& ui, const Workspace& workspace, const Listing& listing) {
  std::vector<Button> buttons;
  const auto add = [&](const std::string& id) -> Button& {
    return buttons.emplace_back(
        Button{.id = id, .label = ui.texts[id], .tip = ui.texts[id + "_tip"]});
  };
  const bool selected = !workspace.scene().selection().empty();
  if (!workspace.presentation.rows.search.empty()) {
    add("rows.select").enabled = !listing.rows().empty();
  } else if (selected) {
    if (!workspace.presentation.readonly) add("rows.alone");
    add("rows.export");
  }
  if (!selected) return buttons;
  Button& clear = add("rows.clear");
  clear.icon = Icon::close;
  clear.icon_only = true;
  return buttons;
}

void act(UiState& state, const std::string& id, const Listing& listing) {
  Workspace& workspace = state.workspace;
  if (id == "rows.alone") cluster_alone(state);
  if (id == "rows.export") export_selection(state);
  if (id == "rows.clear") workspace.select_rows({});
  if (id != "rows.select") return;
  workspace.select_rows(listing.found());
  workspace.presentation.rows.search.clear();
}

/// The title, the actions, the colours and the search, on two lines if one is too short. On a phone
/// the actions then take the place of the colours.
void draw_head(Ui& ui, UiState& state, Box& box, Rows& rows, bool busy) {
  constexpr float kField = 132;
  Workspace& workspace = state.workspace;
  const std::string title = title_of_rows(ui.texts, workspace, rows);
  const std::vector<Button> actions =
      ui.paper ? std::vector<Button>() : actions_for(ui, workspace, rows.listing);
  float needed = 0;
  for (const Button& action : actions) needed += action.width(ui) + kGap;
  box.cut_top(7);
  Box first = box.cut_top(ui.row).inset(14, 0);
  if (!ui.paper) {
    draw_search(ui, workspace.presentation.rows.search, first.cut_right(kField));
    first.cut_right(kGap);
  }
  const float room = first.width() - std::min(ui.paint.width(title, kStrong) + 12, 190.0F);
  const bool two_lines = !ui.paper && room < needed + kField;
  if (two_lines) box.cut_top(4);
  Box second = two_lines ? box.cut_top(ui.row).inset(14, 0) : Box{};
  Box& line = two_lines ? second : first;
  const float menu = std::min((two_lines ? line.width() : room) - needed, 190.0F);
  if (!ui.paper && menu >= kField) {
    draw_colour_menu(ui, workspace.presentation, *rows.own, line.cut_right(std::floor(menu)));
    line.cut_right(kGap);
  }
  Box buttons = two_lines ? line : line.cut_right(std::max(needed - kGap, 0.0F));
  const float width = first.width() - 8;
  const std::string words = fitted(ui.paint, title, kStrong, width);
  ui.paint.text({first.left, first.centre().y}, words, ui.theme.text, kStrong, kLeft);
  if (words != title && ui.touch("rows.title", first).hovered) ui.tip = title;
  ui.expose({.id = "rows.title", .kind = "status", .label = title, .box = first, .disabled = busy});
  for (const Button& action : actions) {
    // What a search has found so far is not yet its answer.
    if (action.at_left(ui, buttons) && !(busy && action.id == "rows.select"))
      act(state, action.id, rows.listing);
  }
  box.cut_top(3);
}

/// Scrolls to a point that has just been ringed, once the listing is whole.
void seek_ringed(const Workspace& workspace, Rows& rows, bool busy) {
  const std::vector<int>& ringed = workspace.scene().data.selected;
  if (!ringed.empty() && std::ranges::count(rows.ringed, ringed.back()) == 0)
    rows.sought = ringed.back();
  rows.ringed = ringed;
  if (busy || rows.sought < 0) return;
  const std::vector<int>& listed = rows.listing.rows();
  const auto found = std::ranges::find(listed, std::exchange(rows.sought, -1));
  if (found != listed.end()) rows.grid.reveal(static_cast<int>(found - listed.begin()));
}

}  // namespace

bool shows_rows(const Workspace& workspace, bool roomy) {
  const Presentation& presentation = workspace.presentation;
  return presentation.rows.shown.value_or(
      roomy && presentation.controls.all() && !presentation.present &&
      (is_own_table(workspace) || !workspace.scene().selection().empty()));
}

void draw_rows_switch(Ui& ui, UiState& state, Box& row, bool shown) {
  Presentation& presentation = state.workspace.presentation;
  if (!presentation.controls.all() && !presentation.rows.shown) return;
  const Button button{.id = "rows",
                      .label = ui.texts["rows.switch"],
                      .icon = Icon::rows,
                      .icon_only = row.width() < 560,
                      .on = shown,
                      .tip = ui.texts["rows.switch_tip"]};
  if (button.at_right(ui, row)) presentation.rows.shown = !shown;
}

void draw_rows(Ui& ui, UiState& state, Box box) {
  Workspace& workspace = state.workspace;
  Rows& rows = state.of<Rows>();
  ui.paint.box(box, ui.theme.plot, 0);
  const Box rule = box.cut_top(1);
  ui.paint.box(rule, ui.theme.line, 0);
  if (awaits_own_columns(workspace.table())) {
    return ui.paint.text(box.centre(), ui.texts["rows.reading"], ui.theme.muted, kBody, kMiddle);
  }
  if (follow(ui, workspace, rows)) rows.grid.rewind();
  rows.listing.want(rows.query);
  const bool busy =
      rows.listing.work(ui.paper ? INFINITY : state.plot.frame_began(ui.now) + kListingMs);
  if (busy) ui.paint.box({rule.left, rule.top, rule.right, rule.bottom + 1}, ui.theme.accent, 0);
  ui.animating = ui.animating || busy;
  seek_ringed(workspace, rows, busy);
  draw_head(ui, state, box, rows, busy);

  const RowQuery& query = rows.listing.query();
  const Track& track = workspace.track();
  const auto dot = [&](int row) -> Colour {
    const OwnColumn& clusters = *query.columns[0];
    const int code = clusters.codes[row];
    if (code < 0) return 0;
    return ui.theme.cluster(code == clusters.texts() - 1 ? kNoise : track.colours.of(code));
  };
  const Grid::Input input =
      rows.grid.draw(ui, box, rows.listing, {rows.ringed, track.hovered(), dot});
  if (!busy && rows.listing.rows().empty() && !query.search.empty())
    ui.paint.text(box.centre(), ui.texts["rows.none"], ui.theme.muted, kBody, kMiddle);
  if (input.pressed_column >= 0) sort_by(workspace.presentation.rows, query, input.pressed_column);
  // The rows on show may still be those of another table.
  if (query.rows != workspace.table().rows()) return;
  if (input.pressed_row >= 0) workspace.toggle_selected(input.pressed_row);
  // The plot has been drawn already, and needs another frame.
  const std::tuple marked{input.pointed_row, query.search, count(rows.listing.found())};
  if (std::exchange(rows.marked, marked) != marked) ui.animating = true;
  state.plot.pointed = input.pointed_row;
  if (!query.search.empty() && state.lit.empty()) state.lit = rows.listing.found();
}

}  // namespace cp::inline features
