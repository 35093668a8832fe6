#include "ui/contents.hpp"

#include "ui/compare/compare.hpp"
#include "ui/explore.hpp"
#include "ui/export/export_dialog.hpp"
#include "ui/export/script_dialog.hpp"
#include "ui/panels/header.hpp"
#include "ui/panels/scenes.hpp"
#include "ui/panels/sharing.hpp"
#include "ui/panels/table_dialog.hpp"

namespace cp {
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

}  // namespace cp
