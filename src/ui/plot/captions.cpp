#include "ui/plot/captions.hpp"

#include <cmath>

#include "ui/widgets/paragraph.hpp"

namespace cp {
namespace {

/// `box` is square. Each pixel has ink in proportion to its place from `low` to `high`.
void draw_image(Ui& ui, const Box& box, std::span<const double> pixels, double low, double high,
                Colour ink) {
  const int side = static_cast<int>(std::lround(std::sqrt(count(pixels))));
  const auto edge = [&](int i) { return std::round(box.width() * i / side); };
  ui.paint.card(box.inset(-1, -1), ui.theme.plot, ui.theme.line, 0);
  for (int i = 0; i < side * side && high > low; ++i) {
    const int x = i % side;
    const int y = i / side;
    const double share = std::min((pixels[i] - low) / (high - low), 1.0);
    if (share <= 0) continue;
    ui.paint.box(
        {box.left + edge(x), box.top + edge(y), box.left + edge(x + 1), box.top + edge(y + 1)},
        mix(ui.theme.plot, ink, share), 0);
  }
}

}  // namespace

std::string column_name(const Texts& texts, const Table& table, bool embedded, int column) {
  if (embedded) return texts.plain({"pipeline.component", {{"number", column + 1}}});
  return column < count(table.column_names)
             ? table.column_names[column]
             : texts.plain({"pipeline.column", {{"number", column}}});
}

std::array<std::string, 3> axis_names(const Texts& texts, const Workspace& workspace, int model) {
  const Table& table = workspace.table();
  const Prepared& prepared = workspace.track(model).outcome.prepared;
  const Plotted& plotted = workspace.plotted(model);
  const bool plain = workspace.shows_table(model);
  std::array<std::string, 3> names;
  if (plain && table.columns() <= 2 && table.column_names.empty()) return names;
  const Axes axes = plain ? plotted.axes : prepared.axes;
  const int columns[] = {axes.x, axes.y, prepared.depth};
  for (int side = 0; side < std::min(plotted.table->columns(), plotted.solid() ? 3 : 2); ++side) {
    names[side] = column_name(texts, table, !plain && prepared.embedded, columns[side]);
    if (!plain && !prepared.embedded && !prepared.scale.empty())
      names[side] = texts.plain({"pipeline.scaled", {{"name", names[side]}}});
  }
  return names;
}

void draw_pipeline_strip(Ui& ui, const Workspace& workspace, int model, Box& plot) {
  const Prepared& prepared = workspace.track(model).outcome.prepared;
  std::vector<Span> spans;
  const auto say = [&](const std::string& key) {
    if (!spans.empty()) spans.push_back({" "});
    const Record values{{"ratio", std::round(prepared.spread_ratio)},
                        {"reducer", prepared.reduce.id + ".title"},
                        {"columns", workspace.table().columns()},
                        {"components", prepared.components}};
    for (Span& span : ui.texts.spans({"pipeline.said." + key, values}))
      spans.push_back(std::move(span));
  };
  if (!prepared.scale.empty()) say(prepared.spread_ratio > 0 ? "unasked" : prepared.scale);
  if (prepared.components > 0) say(prepared.on_reduced ? "reduced" : "original");
  if (prepared.reducer_told) {
    say("told");
  } else if (!prepared.marked) {
    say("unmarked");
  }
  if (prepared.solid) say("solid");
  if (spans.empty()) return;
  const Paragraph text(ui.paint, spans, kSmall, plot.width() - 24);
  const Box box = plot.cut_top(std::ceil(text.height()) + 10);
  ui.paint.box(box, ui.theme.accent_soft, 0);
  text.draw(ui.paint, {box.left + 12, box.top + 5}, ui.theme.text);
  ui.expose({.id = model == 0 ? "pipeline" : "pipeline." + std::to_string(model),
             .kind = "text",
             .label = text.plain(),
             .box = box});
}

void draw_row_card(Ui& ui, const Table& table, int row, const Box& plot, Pixel pointer) {
  constexpr float kLine = 17;
  constexpr float kImage = 96;
  if (row < 0 || row >= table.rows() || (table.columns() <= 2 && table.column_names.empty()))
    return;
  const bool image = image_side(table.column_names) > 0;
  const int room = std::clamp(static_cast<int>((plot.height() - 70) / kLine), 1, 14);
  const int lines = image ? 0 : std::min(table.columns(), room);
  const float width = image ? kImage + 20 : std::min(210.0F, plot.width() / 2);
  const float left = pointer.x > plot.centre().x ? plot.left + 44 : plot.right - width - 8;
  const Box card{left, plot.top + 26, left + width,
                 plot.top + 59 + (image ? kImage + 3 : lines * kLine)};
  ui.paint.card(card, ui.theme.field, ui.theme.track, 7);
  Box rest = card.inset(10, 6);
  std::string spoken = row < count(table.names) && !table.names[row].empty()
                           ? table.names[row]
                           : ui.texts.plain({"pipeline.row", {{"row", row}}});
  const TextStyle title{kSmall.size, true};
  ui.paint.text({rest.left, rest.cut_top(20).centre().y},
                fitted(ui.paint, spoken, title, rest.width()), ui.theme.text, title, kLeft);
  if (image) {
    draw_image(ui, rest.cut_top(kImage), std::span(table.X->row(row), table.columns()),
               std::ranges::min(table.bounds.low), std::ranges::max(table.bounds.high),
               ui.theme.text);
  }
  for (int j = 0; j < lines; ++j) {
    const bool cut = j == lines - 1 && lines < table.columns();
    const std::string value = cut ? "" : show(Value((*table.X)(row, j)));
    const std::string name =
        cut ? ui.texts.plain({"pipeline.more", {{"columns", table.columns() - j}}})
            : column_name(ui.texts, table, false, j);
    const float y = rest.cut_top(kLine).centre().y;
    ui.paint.text({rest.left, y},
                  fitted(ui.paint, name, kSmall, rest.width() - ui.paint.width(value, kSmall) - 8),
                  ui.theme.muted, kSmall, kLeft);
    ui.paint.text({rest.right, y}, value, ui.theme.text, kSmall, kRight);
    spoken.append(", ").append(name).append(" ").append(value);
  }
  ui.expose({.id = image ? "row.image" : "row", .kind = "text", .label = spoken, .box = card});
}

void draw_images(Ui& ui, Column& column, const std::string& id, const Record& values,
                 const Colours& colours) {
  if (!values.has("images")) return;
  constexpr int kAcross = 5;
  const Matrix& images = values["images"].matrix();
  const float pitch = std::min(std::floor((column.width() + 4) / kAcross), 62.0F);
  const float side = pitch - 6;
  Box whole = column.take(4);
  Box shelf;
  std::string spoken;
  for (int i = 0; i < images.rows; ++i) {
    const std::string caption = values.has("captions") ? show(values["captions"].list()[i]) : "";
    if (i % kAcross == 0) shelf = column.take(side + (caption.empty() ? 6 : 22));
    const Box cell = shelf.cut_left(pitch);
    const Colour ink = values.has("labels")
                           ? ui.theme.cluster(colours.of(values["labels"].integers()[i]))
                           : ui.theme.text;
    draw_image(ui, {cell.left + 1, cell.top, cell.left + 1 + side, cell.top + side},
               std::span(images.row(i), images.cols), 0, 1, ink);
    ui.paint.text({cell.left + side / 2, cell.top + side + 10}, caption, ui.theme.muted, kTiny,
                  kMiddle);
    if (!caption.empty()) spoken.append(" ").append(caption);
  }
  whole.bottom = column.take(0).top;
  ui.expose({.id = id + ".images",
             .kind = "text",
             .label = ui.texts.plain({"pipeline.images", {{"count", images.rows}}}) + spoken,
             .box = whole});
}

}  // namespace cp
