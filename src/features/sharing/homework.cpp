#include "features/sharing/homework.hpp"

#include "ui/widgets/inputs.hpp"

namespace cp::inline features {
namespace {

struct Homework {
  /// With commas between them.
  std::string students;
};

/// Until the browser answers. Opening a dialog clears the answers, and with them this note.
bool is_busy(const UiState& state) {
  return state.answers.contains("homework.asked") && !state.answers.contains("homework");
}

void ask(Ui& ui, UiState& state, Handout handout, const char* kind) {
  handout.kind = "iframe";
  state.answers["homework.asked"] = {};
  state.request("homework", {{"kind", kind},
                             {"attributes", handout.attributes(state.workspace, state.attributes)},
                             {"title", ui.texts[state.workspace.algorithm().id + ".title"]},
                             {"students", state.of<Homework>().students}});
}

}  // namespace

void draw_homework(Ui& ui, UiState& state, Stack& column, const Handout& handout) {
  column.heading("share.homework");
  const bool busy = is_busy(state);
  if (column.button({.id = "share.scorm", .label = ui.texts["share.scorm"], .enabled = !busy}))
    ask(ui, state, handout, "scorm");
  const bool sheets = column.button(
      {.id = "share.worksheets", .label = ui.texts["share.worksheets"], .enabled = !busy});
  column.take(4);
  column.paragraph("share.students.note", {"share.students.note"}, kSmall, ui.theme.muted);
  column.take(4);
  std::string& students = state.of<Homework>().students;
  if (const auto typed = text_field(ui, "share.students", ui.texts["share.students"],
                                    column.take(ui.row), students))
    students = *typed;
  if (sheets) ask(ui, state, handout, "worksheets");
  column.take(6);
  const auto answer = state.answers.find("homework");
  if (busy) {
    column.paragraph("share.homework.status", {"share.homework.busy"}, kSmall, ui.theme.text);
  } else if (answer != state.answers.end() && answer->second.has("error")) {
    column.paragraph("share.homework.status",
                     {"share.homework.failed", {{"reason", answer->second["error"]}}}, kSmall,
                     ui.theme.warning_text);
  }
  column.paragraph("share.homework.note", {"share.homework.note"}, kSmall, ui.theme.muted);
}

}  // namespace cp::inline features
