#pragma once

#include "ui/ui_state.hpp"
#include "ui/widgets/stack.hpp"

// What the clusters are like: their cards and names, the heat map, the rules and the report
// (docs/using/your-table.md). The engine words all of it (analysis/describing).
namespace cp::inline features {

/// Whether the points are a user's table, from a file or a link, or the built-in mixed one.
bool is_own_table(const Workspace& workspace);
/// Whether the cards take the place of the teaching panels: in the whole playground, with such a
/// table and an algorithm that finds clusters.
bool cards_lead(const Workspace& workspace);

/// Keeps `Track::names` up to date.
void tend_clusters(Ui& ui, UiState& state);
/// Asks for every model's `Track::names` in this frame, and returns whether they are ready.
bool want_names(Ui& ui, UiState& state);

/// The cards and their buttons, as a side panel.
void draw_clusters(Ui& ui, UiState& state, Box box);
/// The cards in the fold `profile`.
void draw_cards_fold(Ui& ui, UiState& state, Stack& column, const PanelSpec& spec);
/// The card of some rows, which are integers. There can be one such card in a frame.
void draw_rows_card(Ui& ui, UiState& state, Stack& column, const Value& rows);
/// The heat map and the rules.
void draw_comparison(Ui& ui, UiState& state, Stack& column);
void draw_report_dialog(Ui& ui, UiState& state, Stack& column);

}  // namespace cp::inline features
