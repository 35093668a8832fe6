#pragma once

#include "ui/ui_state.hpp"

// Opening a table. The browser reads the file and holds the choices (web/tables/import.ts); the
// answer `table.state` is all that the dialog shows.
namespace cp::inline features {

void draw_table_dialog(Ui& ui, UiState& state, Stack& column);

/// What became of the file so far: a sentence, any problem, and the progress.
void draw_reading_status(Ui& ui, Stack& column, const Record& shown, const Message& before);
/// The menus and fields that overrule the guesses about it.
void draw_reading_choices(Ui& ui, UiState& state, Stack& column, const Record& shown);

/// The buttons that open it, and a line on the file that the points come from.
void draw_table_buttons(Ui& ui, UiState& state, Stack& column);

/// Opens the dialog for a file that is dropped or pasted, takes a finished table, and stops the
/// reading once the dialog has been closed.
void tend_table(Ui& ui, UiState& state);

}  // namespace cp::inline features
