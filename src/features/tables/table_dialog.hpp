#pragma once

#include "features/tables/preview.hpp"
#include "ui/ui_state.hpp"

// Opening a table. The browser reads the file and holds the choices (web/tables/import.ts); the
// answer `table.state` becomes the dialog's `TablePreview`.
namespace cp::inline features {

void draw_table_dialog(Ui& ui, UiState& state, Stack& column);

/// What became of the file so far: a sentence, any problem, and the progress.
void draw_reading_status(Ui& ui, Stack& column, const TablePreview& shown, const Message& before);
/// The menus and fields that overrule the guesses about it.
void draw_reading_choices(Ui& ui, UiState& state, Stack& column, const TablePreview& shown);

/// The buttons that open it, and a line on the file that the points come from.
void draw_table_buttons(Ui& ui, UiState& state, Stack& column);

/// Stops the reading, and empties the preview.
void forget_file(UiState& state);

/// Opens the dialog for a file that is dropped or pasted, takes a finished table, and stops the
/// reading once the dialog has been closed.
void tend_table(Ui& ui, UiState& state);

}  // namespace cp::inline features
