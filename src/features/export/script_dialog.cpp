#include "features/export/script_dialog.hpp"

#include <imgui.h>

#include "app/view/folds.hpp"
#include "features/clusters/clusters.hpp"
#include "features/export/results.hpp"
#include "features/shell/layout.hpp"

namespace cp::inline features {
namespace {

constexpr int kMostScriptNames = 1000;
constexpr std::size_t kMostShownBytes = 200'000;

struct Language {
  bool javascript = false;
};

/// The answer of analysis/script. It names `packages` if it reads the user's file.
struct WrittenScript {
  std::string language;
  Value text;
  std::string packages;
  CP_RECORD(language, text, packages)
};

/// Copied once for each table, and not in each frame.
struct FileLines {
  TablePtr of;
  Value lines;
};

bool reads_file(const Workspace& workspace, std::string_view language) {
  return language == "python" && workspace.scene().given() && !workspace.table().lines.empty();
}

Record script_options(Ui& ui, UiState& state, const char* language) {
  Workspace& workspace = state.workspace;
  const Scene& scene = workspace.scene();
  Record options{{"language", language},
                 {"names", names_of(scene.table(), kMostScriptNames)},
                 {"stages", list_value(stages_of(workspace))}};
  if (const Spec* dataset = workspace.dataset()) {
    options.set(
        "source",
        to_record(StageRun{dataset->id,
                           playground_values(*dataset, scene.data.generator.chosen, scene.seed)}));
  }
  if (reads_file(workspace, language)) {
    const Table& table = scene.table();
    auto& [of, lines] = state.of<FileLines>();
    if (std::exchange(of, scene.data.table) != scene.data.table) lines = table.lines;
    options.merge({{"file", table.file->whole},
                   {"lines", lines},
                   {"cluster_names", names_of_clusters(ui.texts, workspace.track())}});
  }
  return options;
}

}  // namespace

void draw_script_dialog(Ui& ui, UiState& state, Stack& column) {
  Workspace& workspace = state.workspace;
  bool& in_javascript = state.of<Language>().javascript;
  const bool ready = results_are_in(ui, workspace, column);
  for (const bool javascript : {false, true}) {
    const std::string id = javascript ? "script.javascript" : "script.python";
    if (!column.button({.id = id, .on = in_javascript == javascript})) continue;
    in_javascript = javascript;
    state.answers.clear();
  }
  const char* language = in_javascript ? "javascript" : "python";
  const Panel none;
  const bool named = !reads_file(workspace, language) || want_names(ui, state);
  const Panel& panel = !ready || !named ? none
                                        : workspace.track()
                                              .ask(*find_panel(workspace.catalogue, "script"),
                                                   script_options(ui, state, language))
                                              .panel;
  const auto script = from_record<WrittenScript>(panel.values);
  const bool written = script.language == language;
  const Value text = written ? script.text : "";

  const bool with_pandas = written && !script.packages.empty();
  column.note("script.about", with_pandas ? Message{"script.about.pandas",
                                                    {{"name", workspace.table().file->name},
                                                     {"packages", script.packages}}}
                                          : Message{std::string("script.about.") + language});
  std::vector<Message> notes = written ? panel.notes : none.notes;
  if (text.text().size() > kMostShownBytes) notes.push_back({"script.cut"});
  for (int i = 0; i < count(notes); ++i)
    column.paragraph("script.note." + std::to_string(i), notes[i], kSmall, ui.theme.warning_text);
  column.take(8);
  const std::string_view shown = std::string_view(text.text()).substr(0, kMostShownBytes);
  code_box(
      ui, "script.text", ui.texts["script.text"],
      column.take(std::clamp(ImGui::GetIO().DisplaySize.y - 190 - 4 * ui.row, 110.0F, 380.0F)),
      written ? std::string(shown.substr(0, shown.rfind('\n') + 1)) : ui.texts["script.waiting"]);
  column.take(10);
  if (column.button({.id = "script.copy", .look = Button::Look::primary, .enabled = written}))
    state.request("copy", {{"text", text}});
  if (column.button({.id = "script.download", .enabled = written})) {
    state.request("download", {{"name", in_javascript ? "clustering.mjs" : "clustering.py"},
                               {"type", "text/plain"},
                               {"content", text}});
  }
  draw_copy_status(ui, state, column);
}

}  // namespace cp::inline features
