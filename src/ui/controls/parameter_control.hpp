#pragma once

#include <string>

#include "ui/ui_state.hpp"
#include "ui/widgets/stack.hpp"

namespace cp::inline ui {

/// A parameter's name in plain words.
std::string plain_name(const Texts& texts, const Spec& spec, const Parameter& parameter);
/// A message about a parameter, with its control's name beside the library's.
Message with_control_name(const Texts& texts, const Workspace& workspace, Message message);

/// The widgets of one parameter of the generator or of a model, made from its declaration.
class ParameterControl {
 public:
  static constexpr int kSource = -1;
  static constexpr int kReducer = -2;

  /// Null if there is no such stage.
  static const Spec* spec_of(const Workspace& workspace, int model);

  /// `model` is its index, or `kSource`, or `kReducer`.
  ParameterControl(Workspace& workspace, int model, const Parameter& parameter);

  /// Whether it has a widget, and applies with the other parameters as they are.
  bool applies() const;
  /// Its name above its slider, for a side panel.
  void draw_stacked(Ui& ui, Stack& column) const;
  /// That of both its names.
  float label_width(const Ui& ui) const;
  /// All on one row, for a bar.
  void draw_inline(Ui& ui, Box row) const;
  /// Checks the value, and complains if it is bad.
  void set(const Value& value) const;

 private:
  bool is_slider() const;
  const Stage& stage() const;
  /// The library's name, or "k".
  std::string code() const;
  /// Both names, as a screen reader says them.
  std::string label(const Ui& ui) const;
  void edit(const Value* value) const;
  void draw_label(Ui& ui, const Box& box) const;
  void draw_slider(Ui& ui, const Box& box) const;
  void draw_field(Ui& ui, Box& row) const;
  void draw_estimate(Ui& ui, Stack& column) const;
  void draw_choice(Ui& ui, const Box& box) const;

  Workspace& workspace_;
  int model_;
  const Spec& spec_;
  const Parameter& parameter_;
  std::string id_;
  /// Every parameter of the stage, as it is in force.
  Record values_;
};

}  // namespace cp::inline ui
