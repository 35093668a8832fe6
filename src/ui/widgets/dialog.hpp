#pragma once

#include <functional>
#include <string>

#include "ui/widgets/stack.hpp"

namespace cp::inline ui {

/// A titled card above everything else, which alone takes the pointer and the keys.
struct Dialog {
  /// Of the one that is open, or empty.
  std::string id;
  /// The card is as tall as its contents were in the last pass.
  float content_height = 0;

  /// Call it last. Its button and a click outside it clear `id`, as Escape does
  /// (features/shell/view.cpp).
  void draw(Ui& ui, const std::string& title, float width, const std::function<void(Stack&)>& fill);
};

/// Read-only text in a real element, so that it can be selected and copied by hand. Unless it is
/// to `wrap`, it scrolls sideways. For use in a dialog.
void code_box(Ui& ui, const std::string& id, const std::string& label, const Box& box,
              const std::string& text, bool wrap = false);

}  // namespace cp::inline ui
