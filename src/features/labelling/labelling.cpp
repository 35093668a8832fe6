#include "features/labelling/labelling.hpp"

#include <cmath>

#include "features/labelling/labelling_state.hpp"
#include "ui/charts/gallery.hpp"
#include "ui/controls/answer.hpp"
#include "ui/plot/captions.hpp"
#include "ui/widgets/inputs.hpp"
#include "ui/widgets/paragraph.hpp"

namespace cp::inline features {
namespace {

constexpr float kField = 24;
constexpr float kBeside = 48;

struct Samples {
  Ui& ui;
  UiState& state;
  const Table& table;
  const Record& values;
  bool images = image_side(table.column_names()) > 0;
  bool named = !table.class_names.empty();
  int classes = count(table.class_names);

  int of(const char* name, int i) const { return values[name].integers()[i]; }

  void give(int i, const std::string& text) const {
    Workspace& workspace = state.workspace;
    Scene scene = workspace.scene();
    workspace.attempt("typed", [&] {
      give_label(scene, of("keys", i), text);
      workspace.edit(std::move(scene));
    });
    ui.animating = true;
  }

  /// Classes with names are picked from a menu, and the others are typed.
  void draw_label(const Box& box, const std::string& id, int i) const {
    const int typed = given_label(state.workspace.scene(), of("keys", i));
    const int label = typed >= 0 ? typed : of("revealed", i);
    const std::string title = ui.texts.plain({"few-labels.field", {{"row", of("samples", i)}}});
    const std::string name = label < 0 ? "" : table.class_name(label);
    if (state.workspace.presentation.readonly) {
      const std::string shown = name.empty() ? "–" : name;
      ui.paint.text({named ? box.left : box.centre().x, box.centre().y},
                    fitted(ui.paint, shown, kStrong, box.width()), ui.theme.text, kStrong,
                    named ? kLeft : kMiddle);
      ui.expose({.id = id, .kind = "text", .label = title + ": " + shown, .box = box});
    } else if (named) {
      Menu menu{id, title, {"–"}, std::min(label, classes) + 1};
      for (int each = 0; each < classes; ++each) menu.options.push_back(table.class_name(each));
      if (label >= classes) menu.options.push_back(name);
      if (const auto picked = menu.draw(ui, box); picked && *picked != menu.chosen)
        give(i, *picked == 0 ? "" : std::to_string(*picked - 1));
    } else if (const auto text = text_field(ui, id, title, box, name)) {
      give(i, *text);
    }
  }

  /// Its image or its row's number, over its label; or beside it, if that is a name.
  void draw(Box box, const std::string& id, int i) const {
    const int row = of("samples", i);
    const Box field =
        named ? box.cut_right(box.width() - kBeside).inset(0, (box.height() - ui.row) / 2)
              : box.cut_bottom(kField);
    if (named) box.cut_right(kGap);
    if (images) {
      draw_image(ui, box.inset(1, 1).cut_top(box.width() - 2),
                 std::span(table.X->row(row), table.columns()), std::ranges::min(table.bounds.low),
                 std::ranges::max(table.bounds.high), ui.theme.text);
    } else {
      ui.paint.text(box.centre(), std::to_string(row), ui.theme.muted, kTiny, kMiddle);
    }
    const bool hovered = ui.touch(id + ".sample", box).hovered;
    if (hovered && row < state.workspace.table().rows()) state.lit = {row};
    draw_label(field, id, i);
  }
};

}  // namespace

void draw_labelling(Ui& ui, UiState& state, Stack& column, const PanelSpec& spec) {
  const Answer& answer = draw_answer(ui, state, column, spec,
                                     {{"given", given_labels(state.workspace.scene())}}, false);
  const Record& values = answer.panel.values;
  if (!values.has("samples")) return;
  Samples samples{ui, state, *answer.table, values};
  const bool named = samples.named;
  for (int row = 0; named && row < count(answer.table->classes); ++row)
    samples.classes = std::max(samples.classes, answer.table->classes[row] + 1);
  const bool editable = !state.workspace.presentation.readonly;
  const float pitch =
      named ? column.width() + kGap : std::min(std::floor((column.width() + kGap) / 5), 62.0F);
  const auto height = [&](float side) {
    if (named) return samples.images ? kBeside : ui.row;
    return (samples.images ? side + 2 : 18) + kField;
  };
  const int k = values["k"].integer();
  column.paragraph("few-labels.ask",
                   {!editable        ? "few-labels.shown"
                    : named          ? "few-labels.ask_names"
                    : samples.images ? "few-labels.ask"
                                     : "few-labels.ask_rows"},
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
  if (editable && count(values["samples"].integers()) > k) {
    constexpr float kOffered = 66;
    Message offer{"few-labels.offer", values};
    offer.values.set("guess", answer.table->class_name(values["guess"].integer()));
    column.paragraph("few-labels.offer", offer, kSmall, ui.theme.text);
    column.take(kGap);
    shelf = column.take(height(kOffered));
    samples.draw(shelf.cut_left(named ? shelf.width() : kOffered), "few-labels.offered", k);
    const Button reveal{.id = "few-labels.answer", .label = ui.texts["few-labels.answer"]};
    if (named && values.has("truth")) shelf = column.take(ui.row + kGap);
    Box row = shelf.cut_bottom(ui.row);
    if (values.has("truth") && reveal.at_right(ui, row))
      samples.give(k, std::to_string(values["truth"].integer()));
    column.take(10);
  }
  draw_charts(ui, state, column, answer.panel.charts, nullptr);
}

}  // namespace cp::inline features
