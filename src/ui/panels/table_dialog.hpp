#pragma once

#include "ui/desk.hpp"

// Opening a table. The browser reads the file and holds the choices (web/tables/import.ts); the
// answer `table.state` is all that the dialog shows.
namespace cp {

void draw_table_dialog(Ui& ui, Desk& desk, Column& column);

/// The buttons that open it, and a line on the file that the points come from.
void draw_table_buttons(Ui& ui, Desk& desk, Column& column);

/// Opens the dialog for a file that is dropped or pasted, takes a finished table, and stops the
/// reading once the dialog has been closed.
void tend_table(Ui& ui, Desk& desk);

}  // namespace cp
