#include "ui/contents.hpp"

#include "ui/compare/compare.hpp"
#include "ui/export/dialogs.hpp"
#include "ui/layout.hpp"
#include "ui/panels/header.hpp"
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

Desk::Desk(const Offer& offer) : workspace(offer), plot(workspace) {
  for (const Mode& mode : kModes) workspace.presentation.modes.emplace_back(mode.id);
}

Plot& Desk::plot_of(int model) {
  while (count(other_plots) < model) other_plots.emplace_back(workspace, count(other_plots) + 1);
  return model == 0 ? plot : *std::next(other_plots.begin(), model - 1);
}

Plot& Desk::steer(int model) {
  steered_model = model < count(workspace.scene().models) ? model : 0;
  return plot_of(steered_model);
}

Plot& Desk::steer(Pixel at) {
  int model = count(workspace.scene().models) - 1;
  while (model > 0 && !plot_of(model).box().holds(at)) --model;
  return steer(model);
}

void Desk::cancel_edits() {
  plot.cancel();
  for (Plot& other : other_plots) other.cancel();
}

}  // namespace cp
