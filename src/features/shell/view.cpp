#include "features/shell/view.hpp"

#include <imgui.h>
#include <imgui_internal.h>

#include "features/exercise/by_hand.hpp"
#include "features/presenting/presenting.hpp"
#include "features/shell/layout.hpp"
#include "ui/draw/raster.hpp"
#include "ui/on_demand.hpp"
#include "ui/widgets/paragraph.hpp"

namespace cp::inline features {
namespace {

constexpr ImGuiWindowFlags kBare = ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove |
                                   ImGuiWindowFlags_NoBackground |
                                   ImGuiWindowFlags_NoScrollWithMouse;

void add_font(Bytes& file) {
  ImFontConfig config;
  config.FontDataOwnedByAtlas = false;
  config.OversampleH = 2;
  config.OversampleV = 1;
  ImGui::GetIO().Fonts->AddFontFromMemoryTTF(file.data(), count(file), 0, &config);
}

void apply_style(const Theme& theme) {
  ImGuiStyle& style = ImGui::GetStyle();
  style.WindowPadding = style.ItemSpacing = {};
  style.WindowBorderSize = 0;
  style.WindowMinSize = {1, 1};
  style.PopupRounding = 8;
  style.ScrollbarSize = 9;
  style.AntiAliasedLinesUseTex = false;
  style.CircleTessellationMaxError = 0.1F;
  for (const auto& [part, colour] : std::initializer_list<std::pair<ImGuiCol, Colour>>{
           {ImGuiCol_PopupBg, theme.field},
           {ImGuiCol_Border, theme.track},
           {ImGuiCol_ScrollbarBg, 0},
           {ImGuiCol_ScrollbarGrab, theme.track},
           {ImGuiCol_ScrollbarGrabHovered, theme.muted},
           {ImGuiCol_ScrollbarGrabActive, theme.muted}}) {
    style.Colors[part] = ImColor(colour);
  }
}

/// ImGui learns a window's contents, and so its scroll bar, one pass late.
bool layout_changed() {
  return std::ranges::any_of(ImGui::GetCurrentContext()->Windows, [](const ImGuiWindow* window) {
    const float height = std::floor(window->DC.CursorMaxPos.y - window->DC.CursorStartPos.y);
    return window->Active && (window->Appearing || std::abs(height - window->ContentSize.y) > 1);
  });
}

void draw_tip(Ui& ui, const std::string& tip, ImVec2 pointer, const Box& screen) {
  if (tip.empty() || ImGui::IsAnyMouseDown()) return;
  const Paragraph text(ui.paint, {{tip}}, kSmall, std::min(250.0F, screen.width() - 30));
  const ImVec2 size{std::ceil(text.width()) + 18, text.height() + 12};
  const float top =
      pointer.y + 22 + size.y < screen.bottom ? pointer.y + 22 : pointer.y - 16 - size.y;
  const ImVec2 corner{
      std::round(std::max(4.0F, std::min(pointer.x - 10, screen.right - size.x - 4))),
      std::round(top)};
  ImGui::SetNextWindowPos(corner);
  ImGui::SetNextWindowSize(size);
  ImGui::Begin("tip", nullptr,
               kBare | ImGuiWindowFlags_Tooltip | ImGuiWindowFlags_NoInputs |
                   ImGuiWindowFlags_NoFocusOnAppearing);
  ui.paint.box({corner.x, corner.y, corner.x + size.x, corner.y + size.y}, ui.theme.text, 6);
  text.draw(ui.paint, {corner.x + 9, corner.y + 6}, ui.theme.plot);
  if (ui.finger)
    ui.expose({.id = "tip",
               .kind = "text",
               .label = tip,
               .box = {corner.x, corner.y, corner.x + size.x, corner.y + size.y}});
  ImGui::End();
}

}  // namespace

View::View(Shared& shared) : state(shared.grammar), shared_(shared) {
  state.workspace.takes_raw_points = is_by_hand;
  state.workspace.stand_in = [this](const Scene& scene) {
    const auto other = mode_of(scene).stand_in;
    return other != nullptr ? std::optional(other(state, scene)) : std::nullopt;
  };
}

View::~View() {
  if (context_ != nullptr) ImGui::DestroyContext(context_);
}

void View::activate() {
  ImGui::SetCurrentContext(context_);
  if (context_ != nullptr) return;
  context_ = ImGui::CreateContext();
  ImGui::SetCurrentContext(context_);
  ImGuiIO& io = ImGui::GetIO();
  io.IniFilename = nullptr;
  io.BackendFlags |= ImGuiBackendFlags_RendererHasTextures;
  io.Fonts->TexDesiredFormat = ImTextureFormat_Alpha8;
  io.Fonts->Flags |= ImFontAtlasFlags_NoMouseCursors | ImFontAtlasFlags_NoBakedLines;
  add_font(*(regular_font_ = shared_.regular_font));
  add_font(*(bold_font_ = shared_.bold_font));
}

void View::pointer(Pixel at, unsigned buttons, bool finger, bool shift) {
  activate();
  finger_ = finger;
  ImGuiIO& io = ImGui::GetIO();
  io.AddMouseSourceEvent(finger ? ImGuiMouseSource_TouchScreen : ImGuiMouseSource_Mouse);
  io.AddKeyEvent(ImGuiMod_Shift, shift);
  io.AddMousePosEvent(at.x / scale, at.y / scale);
  io.AddMouseButtonEvent(ImGuiMouseButton_Left, (buttons & 1U) != 0);
  io.AddMouseButtonEvent(ImGuiMouseButton_Right, (buttons & 6U) != 0);
}

void View::pointer_left() {
  activate();
  ImGui::GetIO().AddMousePosEvent(-FLT_MAX, -FLT_MAX);
}

void View::pointer_cancelled() {
  activate();
  ImGui::GetIO().ClearEventsQueue();
  ImGui::GetIO().ClearInputMouse();
  ImGui::ClearActiveID();
  state.cancel_edits();
  state.workspace.cancel_gesture();
}

bool View::wheel(Pixel at, Pixel by) {
  activate();
  at = {at.x / scale, at.y / scale};
  if (std::ranges::any_of(scrollers_, [at](const Box& box) { return box.holds(at); })) {
    ImGui::GetIO().AddMouseWheelEvent(-by.x / 100, -by.y / 100);
    return true;
  }
  if (state.workspace.track().wanted().stands_in || is_by_hand(state.workspace.scene()))
    return false;
  if (!state.dialog.id.empty() || !state.steer(at).box().holds(at)) return false;
  state.steer(at).pinch(at, std::exp(-std::clamp(by.y, -150.0F, 150.0F) / 500), {});
  return true;
}

void View::pinch(Pixel about, double factor, Pixel by) {
  about = {about.x / scale, about.y / scale};
  if (state.dialog.id.empty())
    state.steer(about).pinch(about, factor, {by.x / scale, by.y / scale});
}

bool View::key(const std::string& code, bool control, bool shift, const std::string& target) {
  activate();
  Workspace& workspace = state.workspace;
  Track& track = workspace.track();
  if (!state.dialog.id.empty() && context_->OpenPopupStack.empty()) {
    if (code != "Escape") return false;
    state.dialog.id.clear();
  } else if (control) {
    if (code != "KeyZ" && code != "KeyY") return false;
    state.cancel_edits();
    code == "KeyZ" && !shift ? workspace.undo() : workspace.redo();
  } else if (code == "Escape" && !context_->OpenPopupStack.empty()) {
    close_menus_ = true;
  } else if (presenting_key(state, code)) {
    return true;
  } else if (!target.starts_with("plot")) {
    return false;
  } else if (code == "Space") {
    workspace.timeline.toggle(track);
  } else if (code == "Comma" || code == "Period") {
    workspace.timeline.seek(track, track.step() + (code == "Comma" ? -1 : 1));
  } else if (code == "Home" || code == "End") {
    workspace.timeline.seek(track, code == "Home" ? 0 : kLastStep);
  } else if (code == "Digit0" || code == "Numpad0") {
    state.plot.fit();
  } else {
    // The plots after the first are "plot.1" and on.
    return state.steer(target == "plot" ? 0 : std::max(target.back() - '0', 0))
        .key(code, shift, *state.tool);
  }
  return true;
}

bool View::pass(const Surroundings& surroundings, ScreenPainter& painter) {
  const std::string& wanted = state.workspace.presentation.theme;
  state.dark =
      wanted == "auto" ? surroundings.colours.are_dark(surroundings.dark) : wanted == "dark";
  const Theme theme = theme_for(state.dark, surroundings.colours);
  Ui ui{painter,
        theme,
        texts(),
        mirror,
        surroundings.seconds,
        finger_,
        heading_,
        surroundings.reduced_motion};
  ImGuiIO& io = ImGui::GetIO();
  io.DisplaySize = {surroundings.width, surroundings.height};
  io.DisplayFramebufferScale = {surroundings.ratio, surroundings.ratio};
  io.DeltaTime = std::max(
      static_cast<float>(surroundings.seconds - std::exchange(last_seconds_, surroundings.seconds)),
      1e-4F);
  apply_style(ui.theme);
  ui.paper = surroundings.paper;
  if (ui.paper) ImGui::GetStyle().Colors[ImGuiCol_ScrollbarGrab] = {};
  ImGui::NewFrame();
  // ImGui does this only for the current font, and ours are named in each call instead.
  for (ImFont* font : io.Fonts->Fonts) font->CurrentRasterizerDensity = surroundings.ratio;
  context_->DrawListSharedData.InitialFringeScale = 1 / surroundings.ratio;
  if (std::exchange(close_menus_, false)) ImGui::ClosePopupsExceptModals();
  if (ImGui::IsMouseClicked(ImGuiMouseButton_Left)) heading_ = Heading::nowhere, hint_.clear();
  if (heading_ == Heading::nowhere && ImGui::IsMouseDragging(ImGuiMouseButton_Left)) {
    const ImVec2 moved = ImGui::GetMouseDragDelta();
    heading_ = std::abs(moved.x) > std::abs(moved.y) ? Heading::sideways : Heading::upright;
  }
  ui.heading = heading_;
  mirror.begin_frame();
  if (ImGui::IsAnyMouseDown()) state.workspace.set_gesture(true);

  const Box screen{0, 0, surroundings.width, surroundings.height};
  ImGui::SetNextWindowPos({});
  ImGui::SetNextWindowSize(io.DisplaySize);
  ImGui::Begin("element", nullptr, kBare | ImGuiWindowFlags_NoBringToFrontOnFocus);
  draw_layout(ui, state, screen);
  ImGui::Dummy({});
  // A tap on what does nothing else asks what it means.
  if (ImGui::IsMouseReleased(ImGuiMouseButton_Left) && heading_ == Heading::nowhere)
    hint_ = ui.cursor == "default" ? ui.tip : "";

  draw_tip(ui, finger_ ? hint_ : ui.tip, finger_ ? io.MouseClickedPos[0] : io.MousePos, screen);
  ImGui::End();

  if (ImGui::IsMouseReleased(ImGuiMouseButton_Left) ||
      ImGui::IsMouseReleased(ImGuiMouseButton_Right))
    state.workspace.set_gesture(false);
  mirror.end_frame();
  for (int model = 0; model < count(state.workspace.scene().models); ++model)
    state.workspace.track(model).answers.end_frame();
  ImGui::Render();
  cursor = ui.cursor;
  grip = ui.grip;
  scrollers_ = std::move(ui.scrollers);
  return ui.animating;
}

bool View::frame(const Surroundings& surroundings) {
  if (!surroundings.paper) return draw(surroundings);
  pointer_left();
  Presentation& presentation = state.workspace.presentation;
  const Presentation on_screen = presentation;
  presentation.controls = {.given = true, .words = {"none"}};
  if (on_screen.controls.lists("no-plot")) presentation.controls.words.emplace_back("no-plot");
  presentation.readonly = true;
  presentation.theme = "light";
  const std::string dialog = std::exchange(state.dialog.id, {});
  const std::string focus = std::exchange(mirror.focus, {});
  do {
    draw(surroundings);
  } while (shared_.surface.unfinished);
  presentation = on_screen;
  state.dialog.id = dialog;
  mirror.focus = focus;
  return false;
}

bool View::draw(const Surroundings& element) {
  activate();
  scale = layout_scale(state.workspace.presentation, element.width, element.height);
  Surroundings surroundings = element;
  surroundings.width /= scale;
  surroundings.height /= scale;
  surroundings.ratio *= scale;
  // New fonts take a new context, which would forget a press.
  const bool stale = regular_font_ != shared_.regular_font;
  if (stale && context_->InputEventsQueue.empty() && !ImGui::IsAnyMouseDown()) {
    ImGui::DestroyContext(std::exchange(context_, nullptr));
    activate();
  }
  language_ = surroundings.language;
  const ImVector<ImFont*>& fonts = ImGui::GetIO().Fonts->Fonts;
  // A pass takes one press or command, and what it changes shows only in the pass after. Passes are
  // cheap beside rasterising, so all of that is settled within the frame.
  constexpr int kMostPasses = 16;
  const auto input_waits = [this] {
    return !context_->InputEventsQueue.empty() || mirror.has_commands();
  };
  for (int passes = 1;; ++passes) {
    const bool commanded = mirror.has_commands() || mirror.focus_moved;
    ScreenPainter painter(fonts[0], fonts[1]);
    rest.missed = false;
    const bool animating = pass(surroundings, painter);
    incomplete = rest.missed;
    const bool pressed = std::ranges::any_of(
        context_->InputEventsTrail,
        [](const ImGuiInputEvent& event) { return event.Type != ImGuiInputEventType_MousePos; });
    if ((commanded || pressed || input_waits() || layout_changed()) && passes < kMostPasses)
      continue;

    Surface& surface = shared_.surface;
    surface.reset(static_cast<int>(std::lround(element.width * element.ratio)),
                  static_cast<int>(std::lround(element.height * element.ratio)),
                  surroundings.ratio);
    rasterise(*ImGui::GetDrawData(), surface);
    const bool rescaled =
        scale != layout_scale(state.workspace.presentation, element.width, element.height);
    return animating || stale || rescaled || surface.unfinished || input_waits();
  }
}

}  // namespace cp::inline features
