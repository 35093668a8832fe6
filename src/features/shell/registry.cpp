#include "features/shell/registry.hpp"

#include "features/applying/apply_dialog.hpp"
#include "features/clusters/clusters.hpp"
#include "features/clusters/names_state.hpp"
#include "features/compare/compare.hpp"
#include "features/exercise/by_hand.hpp"
#include "features/exercise/exercise_state.hpp"
#include "features/explore/explore.hpp"
#include "features/export/export_dialog.hpp"
#include "features/export/script_dialog.hpp"
#include "features/inspecting/inspector.hpp"
#include "features/labelling/labelling.hpp"
#include "features/labelling/labelling_state.hpp"
#include "features/notes/note_bar.hpp"
#include "features/notes/notes_state.hpp"
#include "features/photo/photo.hpp"
#include "features/rows/rows_state.hpp"
#include "features/setup/pickers.hpp"
#include "features/sharing/scenes.hpp"
#include "features/sharing/sharing.hpp"
#include "features/shell/header.hpp"
#include "features/tables/table_account.hpp"
#include "features/tables/table_dialog.hpp"
#include "ui/controls/toolbar.hpp"
#include "ui/on_demand.hpp"

namespace cp::inline features {
namespace {

// Both are in the header's order.
constexpr Mode kModes[] = {
    {"explore", draw_explore},
    {"compare", on_demand<draw_compare>},
    {"overview", on_demand<draw_overview>, "compare"},
    {"photo", on_demand<draw_photo>, "", photo_stand_in},
};

constexpr DialogPage kDialogPages[] = {
    {"share", on_demand<draw_share>, 560, DialogPage::Opener::header},
    {"export", on_demand<draw_export_dialog>, 460, DialogPage::Opener::header, true},
    {"script", on_demand<draw_script_dialog>, 760, DialogPage::Opener::menu, true},
    {"scenes", on_demand<draw_scenes>, 480, DialogPage::Opener::menu},
    {"menu", on_demand<draw_header_menu>, 300},
    {"table", on_demand<draw_table_dialog>, 700},
    {"apply", on_demand<draw_apply_dialog>, 680},
    {"table_notes", on_demand<draw_account_dialog>, 480},
    {"clusters", on_demand<draw_comparison>, 820},
    {"report", on_demand<draw_report_dialog>, 460},
    {"datasets", on_demand<draw_datasets_dialog>, 680},
    {"algorithms", on_demand<draw_algorithms_dialog>, 1000},
    {"tools", on_demand<draw_tools_dialog>, 480},
};

constexpr FoldPage kFoldPages[] = {
    {"scores", on_demand<draw_scores_fold>},   {"point", on_demand<draw_point_fold>},
    {"probe", on_demand<draw_probe_fold>},     {"table", on_demand<draw_table_fold>},
    {"few-labels", on_demand<draw_labelling>}, {"profile", on_demand<draw_cards_fold>},
};

}  // namespace

Grammar whole_grammar(const UiCatalogue& catalogue) {
  Grammar grammar(catalogue, {photo_attributes(), given_label_settings(), annotation_settings(),
                              exercise_settings(), cluster_name_settings(), rows_settings()});
  grammar.modes.clear();
  for (const Mode& mode : kModes) grammar.modes.emplace_back(mode.id);
  return grammar;
}

void tend_features(Ui& ui, UiState& state) {
  // These have nothing to do before a dialog has been open, or the browser has sent something
  // other than the progress of `src`.
  if (rest.loaded || state.answers.size() > state.answers.count("src")) {
    for (const auto tend : {on_demand<take_photo>, on_demand<tend_recording>, on_demand<tend_table>,
                            on_demand<tend_apply>, on_demand<tend_picture_request>})
      tend(ui, state);
  }
  for (const auto tend : {reveal_selection, tend_notes, tend_clusters}) tend(ui, state);
}

const Mode& mode_of(const Scene& scene) {
  // The exercise is about the Scene's points, so no mode may give a stand-in for them.
  if (is_by_hand(scene)) return kModes[0];
  return *std::ranges::find(kModes, scene.mode, &Mode::id);
}

std::span<const FoldPage> fold_pages() {
  return kFoldPages;
}

std::span<const Mode> modes() {
  return kModes;
}

std::span<const DialogPage> dialog_pages() {
  return kDialogPages;
}

}  // namespace cp::inline features
