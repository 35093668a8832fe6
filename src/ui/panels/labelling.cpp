#include "ui/panels/labelling.hpp"

#include <cmath>

#include "app/given_labels.hpp"
#include "ui/charts/gallery.hpp"
#include "ui/plot/captions.hpp"
#include "ui/widgets/inputs.hpp"
#include "ui/widgets/paragraph.hpp"

namespace cp {
namespace {

constexpr float kField = 24;

struct Samples {
  Ui& ui;
  Desk& desk;
  const Table& table;
  const Record& values;
  bool images = image_side(table.column_names) > 0;

  int of(const char* name, int i) const { return values[name].integers()[i]; }

  void give(int i, const std::string& text) const {
    Workspace& workspace = desk.workspace;
    Scene scene = workspace.scene();
    try {
      give_label(scene, of("keys", i), text);
      workspace.complaints.erase("given-labels");
      workspace.edit(std::move(scene));
    } catch (const Error& error) {
      workspace.complain("given-labels", error);
    }
    ui.animating = true;
  }

  /// Its image or its row's number, over its label.
  void draw(Box box, const std::string& id, int i) const {
    const int row = of("samples", i);
    const Box field = box.cut_bottom(kField);
    if (images) {
      draw_image(ui, box.inset(1, 1).cut_top(box.width() - 2),
                 std::span(table.X->row(row), table.columns()), std::ranges::min(table.bounds.low),
                 std::ranges::max(table.bounds.high), ui.theme.text);
    } else {
      ui.paint.text(box.centre(), std::to_string(row), ui.theme.muted, kTiny, kMiddle);
    }
    const bool hovered = ui.touch(id + ".sample", box).hovered;
    if (hovered && row < desk.workspace.table().rows()) desk.lit = {row};
    const int typed = given_label(desk.workspace.scene(), of("keys", i));
    const int label = typed >= 0 ? typed : of("revealed", i);
    const auto text = text_field(ui, id, ui.texts.plain({"few-labels.field", {{"row", row}}}),
                                 field, label < 0 ? "" : std::to_string(label));
    if (text) give(i, *text);
  }
};

}  // namespace

void draw_labelling(Ui& ui, Desk& desk, Column& column, const Answer& answer) {
  const Record& values = answer.panel.values;
  if (!values.has("samples")) return;
  const Samples samples{ui, desk, *answer.table, values};
  const float pitch = std::min(std::floor((column.width() + kGap) / 5), 62.0F);
  const auto height = [&](float side) { return (samples.images ? side + 2 : 18) + kField; };
  const int k = values["k"].integer();
  column.paragraph("few-labels.ask", {samples.images ? "few-labels.ask" : "few-labels.ask_rows"},
                   kSmall, ui.theme.text);
  Box shelf;
  for (int i = 0; i < k; ++i) {
    if (shelf.width() < pitch - kGap) {
      column.take(kGap);
      shelf = column.take(height(pitch - kGap));
    }
    samples.draw(shelf.cut_left(pitch - kGap), "few-labels.label." + std::to_string(i), i);
    shelf.cut_left(kGap);
  }
  column.take(10);
  if (count(values["samples"].integers()) > k) {
    constexpr float kOffered = 66;
    column.paragraph("few-labels.offer", {"few-labels.offer", values}, kSmall, ui.theme.text);
    column.take(kGap);
    shelf = column.take(height(kOffered));
    samples.draw(shelf.cut_left(kOffered), "few-labels.offered", k);
    const Button reveal{.id = "few-labels.answer", .label = ui.texts["few-labels.answer"]};
    Box row = shelf.cut_bottom(ui.row);
    if (values.has("truth") && reveal.at_right(ui, row))
      samples.give(k, std::to_string(values["truth"].integer()));
    column.take(10);
  }
  draw_charts(ui, desk, column, answer.panel.charts, nullptr);
}

}  // namespace cp
