#include "features/sharing/homework.hpp"

#include "ui/widgets/inputs.hpp"

namespace cp::inline features {
namespace {

struct Homework {
  /// With commas between them.
  std::string students;
};

struct Asking {
  bool asked = false;
};

void ask(Ui& ui, UiState& state, Handout handout, const char* kind) {
  handout.kind = "iframe";
  state.of_dialog<Asking>().asked = true;
  state.request("homework", {{"kind", kind},
                             {"attributes", handout.attributes(state.workspace, state.attributes)},
                             {"title", ui.texts[state.workspace.algorithm().id + ".title"]},
                             {"students", state.of<Homework>().students}});
}

}  // namespace

void draw_homework(Ui& ui, UiState& state, Stack& column, const Handout& handout) {
  column.heading("share.homework");
  const bool busy = state.of_dialog<Asking>().asked && !state.answers.contains("homework");
  if (column.button({.id = "share.scorm", .enabled = !busy})) ask(ui, state, handout, "scorm");
  const bool sheets = column.button({.id = "share.worksheets", .enabled = !busy});
  column.take(4);
  column.note("share.students.note", {"share.students.note"});
  column.take(4);
  std::string& students = state.of<Homework>().students;
  if (const auto typed = text_field(ui, "share.students", ui.texts["share.students"],
                                    column.take(ui.row), students))
    students = *typed;
  if (sheets) ask(ui, state, handout, "worksheets");
  column.take(6);

  if (busy) {
    column.paragraph("share.homework.status", {"share.homework.busy"}, kSmall, ui.theme.text);
  } else if (const Value error = state.error_of("homework"); !error.is_none()) {
    column.paragraph("share.homework.status", {"share.homework.failed", {{"reason", error}}},
                     kSmall, ui.theme.warning_text);
  }
  column.note("share.homework.note", {"share.homework.note"});
}

}  // namespace cp::inline features
