#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/view/camera.hpp"

namespace cp::inline ui {

/// A canvas has no keyboard focus, screen reader or text entry. So each widget lists itself here,
/// the page lays a real element over it (web/element/mirror.ts), and what is done to that element
/// comes back as a command.
class Mirror {
 public:
  struct Node {
    std::string id;
    /// button, toggle, slider, field, menu, heading, text, status, alert, table, grid, image, plot,
    /// code, or dialog, which holds all the nodes after it and makes those before it inert.
    std::string kind;
    std::string label;
    Box box;
    std::string value;
    /// A field that is on is a search, and applies as it is typed.
    bool on = false;
    bool disabled = false;
    /// A slider's travel, the index of a menu's choice, or the number of a table's columns.
    double position = 0;
    std::vector<std::string> options;

    bool operator==(const Node&) const = default;
  };

  void begin_frame() { nodes_.clear(); }
  void add(Node node) { nodes_.push_back(std::move(node)); }
  /// The nodes as plain data, or none if they are as they were last time.
  Value changes(float scale);

  void command(std::string id, std::string text) {
    commands_.emplace_back(std::move(id), std::move(text));
  }
  /// Commands are offered one a frame, in order. One that no widget takes is dropped.
  std::optional<std::string> take(const std::string& id) const;
  /// For a slider's presses and a menu's index.
  std::optional<int> take_number(const std::string& id) const;
  void end_frame();
  bool has_commands() const { return !commands_.empty(); }

  /// The node that has the keyboard's focus, and whether it has only just got it.
  std::string focus;
  bool focus_moved = false;

 private:
  std::vector<Node> nodes_;
  std::vector<Node> sent_;
  float sent_scale_ = 1;
  std::vector<std::pair<std::string, std::string>> commands_;
};

}  // namespace cp::inline ui
