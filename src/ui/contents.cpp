#include "ui/contents.hpp"

#include "ui/layout.hpp"
#include "ui/panels/header.hpp"
#include "ui/panels/sharing.hpp"

namespace cp {
namespace {

// Both are in the header's order.
constexpr Mode kModes[] = {
    {"explore", draw_explore},
};

constexpr DialogPage kDialogPages[] = {
    {"scenes", draw_scenes, 480},
    {"share", draw_share},
    {"menu", draw_header_menu, 300, false},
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

}  // namespace cp
