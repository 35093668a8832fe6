#include "features/shell/header.hpp"

#include "app/scene/comparison.hpp"
#include "features/exercise/by_hand.hpp"
#include "features/presenting/presenting.hpp"
#include "features/shell/registry.hpp"
#include "ui/widgets/inputs.hpp"

namespace cp::inline features {
namespace {

constexpr const char* kTitle = "Cluster Playground";
constexpr TextStyle kTitleStyle{16, true};

/// Whether the header is too narrow for any button but the menu's.
struct Header {
  bool folded = false;
};

std::vector<Button> openers(const Ui& ui, const UiState& state, DialogPage::Opener place) {
  std::vector<Button> buttons;
  for (const DialogPage& page : dialog_pages()) {
    const std::string id(page.id);
    if (page.opener != place || (page.of_points && state.workspace.track().wanted().stands_in))
      continue;
    buttons.push_back({.id = "open." + id, .label = ui.texts["dialog." + id]});
  }
  return buttons;
}

/// The way to the lessons, and the dialogs that are used most.
std::vector<Button> actions(const Ui& ui, const UiState& state) {
  std::vector<Button> buttons = openers(ui, state, DialogPage::Opener::header);
  buttons.insert(buttons.begin(), {.id = "present", .label = ui.texts["header.present"]});
  if (state.page)
    buttons.insert(buttons.begin(), {.id = "lessons", .label = ui.texts["header.lessons"]});
  return buttons;
}

/// What follows the full stop in a button's id.
std::string name_in(const std::string& id) {
  return id.substr(id.find('.') + 1);
}

void act(const Ui& ui, UiState& state, const std::string& id) {
  state.dialog.id.clear();
  if (id == "theme") {
    state.workspace.presentation.theme = state.dark ? "light" : "dark";
  } else if (id == "present") {
    set_presenting(state, true);
  } else if (id == "lessons") {
    state.request(id, {});
  } else if (id == "language") {
    state.request("language", {{"lang", ui.texts["header.other_language_code"]}});
  } else {
    state.open_dialog(name_in(id));
  }
}

float width_of(const Ui& ui, const std::vector<Button>& buttons) {
  float width = 0;
  for (const Button& button : buttons) width += button.width(ui) + kGap;
  return width;
}

}  // namespace

void draw_header(Ui& ui, UiState& state, const Box& box) {
  ui.paint.box({box.left, box.bottom - 1, box.right, box.bottom}, ui.theme.line, 0);
  Box row = box.inset(14, std::floor((box.height() - ui.row) / 2));
  row.right += kGap;

  Scene scene = state.workspace.scene();
  const Mode& shown = mode_of(scene);
  const std::string_view current = shown.under.empty() ? shown.id : shown.under;
  std::vector<Button> tabs;
  Menu menu{"mode", ui.texts["header.mode"], {}, 0};
  float menu_width = 0;
  for (const Mode& mode : modes()) {
    if (!mode.under.empty() || (is_by_hand(scene) && &mode != &shown)) continue;
    const std::string key = "mode." + std::string(mode.id);
    if (mode.id == current) menu.chosen = count(tabs);
    tabs.push_back({.id = key, .label = ui.texts[key], .on = mode.id == current});
    menu.options.push_back(ui.texts[key]);
    menu_width = std::max(menu_width, tabs.back().width(ui) + 18);
  }

  // As room runs out the actions fold into a menu, then the modes do, and then the title goes.
  const float title = std::ceil(ui.paint.width(kTitle, kTitleStyle)) + 16;
  const Button more{
      .id = "open.menu", .label = ui.texts["dialog.menu"], .icon = Icon::more, .icon_only = true};
  std::vector<Button> buttons = actions(ui, state);
  buttons.push_back(more);
  const auto fits = [&](float modes_width) {
    return title + modes_width + width_of(ui, buttons) <= row.width();
  };
  state.of<Header>().folded = !fits(width_of(ui, tabs));
  if (state.of<Header>().folded) buttons = {more};
  const bool as_tabs = fits(width_of(ui, tabs));
  if (as_tabs || fits(menu_width + kGap)) {
    ui.paint.text({row.cut_left(title).left, row.centre().y}, kTitle, ui.theme.text, kTitleStyle,
                  kLeft);
  }

  std::optional<int> picked;
  if (!as_tabs) picked = menu.draw(ui, row.cut_left(menu_width));
  for (int i = 0; as_tabs && i < count(tabs); ++i) {
    if (tabs[i].at_left(ui, row)) picked = i;
  }
  if (picked) {
    set_mode(scene, state.workspace.catalogue, name_in(tabs[*picked].id));
    state.workspace.edit(std::move(scene));
  }
  for (const Button& button : buttons) {
    // The lessons stand with the modes.
    if (button.id != "lessons")
      row.left = row.right -
                 width_of(ui, {std::ranges::find(buttons, button.id, &Button::id), buttons.end()});
    if (button.at_left(ui, row)) act(ui, state, button.id);
  }
}

void draw_header_menu(Ui& ui, UiState& state, Stack& column) {
  std::vector<Button> buttons =
      state.of<Header>().folded ? actions(ui, state) : std::vector<Button>();
  for (Button& button : openers(ui, state, DialogPage::Opener::menu))
    buttons.push_back(std::move(button));
  buttons.push_back({.id = "theme",
                     .label = ui.texts[state.dark ? "header.light" : "header.dark"],
                     .icon = Icon::theme});
  buttons.push_back({.id = "language", .label = ui.texts["header.other_language"]});
  for (const Button& button : buttons) {
    if (button.draw(ui, column.take(ui.row))) act(ui, state, button.id);
    column.take(kGap);
  }
}

}  // namespace cp::inline features
