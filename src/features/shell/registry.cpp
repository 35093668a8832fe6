#include "features/shell/registry.hpp"

#include "features/compare/compare.hpp"
#include "features/explore/explore.hpp"
#include "features/export/export_dialog.hpp"
#include "features/export/script_dialog.hpp"
#include "features/sharing/scenes.hpp"
#include "features/sharing/sharing.hpp"
#include "features/shell/header.hpp"
#include "features/tables/table_dialog.hpp"

namespace cp::inline features {
namespace {

// Both are in the header's order.
constexpr Mode kModes[] = {
    {"explore", draw_explore},
    {"compare", draw_compare},
    {"overview", draw_overview, "compare"},
    {"photo", draw_photo},
};

constexpr DialogPage kDialogPages[] = {
    {"script", draw_script_dialog, 760, true, true},
    {"export", draw_export_dialog, 460, true, true},
    {"scenes", draw_scenes, 480},
    {"share", draw_share},
    {"menu", draw_header_menu, 300, false},
    {"table", draw_table_dialog, 600, false},
};

}  // namespace

std::span<const Mode> modes() {
  return kModes;
}

std::span<const DialogPage> dialog_pages() {
  return kDialogPages;
}

}  // namespace cp::inline features
