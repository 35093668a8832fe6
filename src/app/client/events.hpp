#pragma once

#include <string>

#include "protocol/messages.hpp"

namespace cp::inline app {

/// Something that the page is told: a DOM event's type, and its detail.
struct Event {
  std::string type;
  Record detail;
  /// Worded by whoever knows the language, as `detail.message`.
  Message message;
  /// Whether the long texts of its detail go as bytes.
  bool raw = false;
};

Event step_event(const Shot& shot, int total);
Event answer_event(const PanelSpec& spec, const Panel& panel);

}  // namespace cp::inline app
