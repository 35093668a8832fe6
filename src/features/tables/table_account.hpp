#pragma once

#include "ui/ui_state.hpp"

// What was left out of a file, and what was guessed about it.
namespace cp::inline features {

/// Of the file that the points come from, also by being erased or sampled away since.
int rows_left_out(const Table& table);

/// How much of its file a table uses, and then the notes on reading it.
std::vector<Message> whole_account(const Table& table);

/// The notes of web/tables/reading.ts, a paragraph each.
void draw_table_notes(Stack& column, const std::vector<Message>& notes);

/// One quiet line, which takes its room from the bottom of `box`, where a reader has a file's
/// points but no preview. It opens the dialog "table_notes".
void draw_account_line(Ui& ui, UiState& state, Box& box);
void draw_account_dialog(Ui& ui, UiState& state, Stack& column);

}  // namespace cp::inline features
