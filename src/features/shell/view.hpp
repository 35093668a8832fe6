#pragma once

#include <map>
#include <memory>
#include <string>

#include "features/shell/registry.hpp"
#include "protocol/wire.hpp"
#include "ui/draw/screen_painter.hpp"
#include "ui/ui_state.hpp"

struct ImGuiContext;

namespace cp::inline features {

/// What all the elements of a page share.
struct Shared {
  UiCatalogue catalogue;
  Grammar grammar = whole_grammar(catalogue);
  std::map<std::string, Texts> texts;
  /// TrueType files. A later pair covers all the letters of an earlier one.
  std::shared_ptr<Bytes> regular_font;
  std::shared_ptr<Bytes> bold_font;
  /// Elements draw in turn, and each frame is copied to its canvas at once.
  Surface surface;
};

/// What the browser says of an element's surroundings.
struct Surroundings {
  /// CSS pixels.
  float width = 0;
  float height = 0;
  float ratio = 1;
  double seconds = 0;
  std::string language;
  bool dark = false;
  bool reduced_motion = false;
  PageColours colours;
  /// Whether the frame is to be printed: light, still, and without controls.
  bool paper = false;
};

/// One element: its UiState, its own ImGui context, and the input that the page feeds to it.
class View {
 public:
  explicit View(Shared& shared);
  View(const View&) = delete;
  View& operator=(const View&) = delete;
  ~View();

  /// `buttons` is a `PointerEvent`'s.
  void pointer(Pixel at, unsigned buttons, bool finger, bool shift);
  void pointer_left();
  /// The browser took the pointer, or a second finger came down: what it began is taken back.
  void pointer_cancelled();
  /// These two return whether they were used, and must be kept from the page.
  bool wheel(Pixel at, Pixel by);
  void pinch(Pixel about, double factor, Pixel by);
  bool key(const std::string& code, bool control, bool shift, const std::string& target);

  /// Handles the waiting input, and draws into the shared surface. Returns whether it must be
  /// called again even if nothing happens.
  bool frame(const Surroundings& surroundings);
  const Texts& texts() const { return shared_.texts.at(language_); }

  UiState state;
  Mirror mirror;
  std::string cursor;
  Grip grip;
  /// The element's pixels to one of the layout's.
  float scale = 1;
  /// Whether the last frame lacked code that has yet to load (ui/on_demand.hpp).
  bool incomplete = false;

 private:
  /// Makes its context the current one, first making it if there is none.
  void activate();
  bool draw(const Surroundings& surroundings);
  bool pass(const Surroundings& surroundings, ScreenPainter& painter);

  Shared& shared_;
  ImGuiContext* context_ = nullptr;
  std::shared_ptr<Bytes> regular_font_;
  std::shared_ptr<Bytes> bold_font_;
  std::string language_ = "en";
  std::vector<Box> scrollers_;
  bool finger_ = false;
  /// A finger cannot hover, so this tip stays where it tapped until it presses again.
  std::string hint_;
  Heading heading_ = Heading::nowhere;
  bool close_menus_ = false;
  double last_seconds_ = 0;
};

}  // namespace cp::inline features
