#include "ui/plot/captions.hpp"

#include <cmath>

#include "protocol/column_words.hpp"
#include "protocol/logarithm.hpp"
#include "protocol/one_hot.hpp"
#include "protocol/projection.hpp"
#include "texts/numbers.hpp"
#include "ui/widgets/paragraph.hpp"

namespace cp::inline ui {
namespace {

/// A category counts once.
int count_columns(const Table& table) {
  return table.schema.empty() ? table.columns() : count(first_features(table.schema));
}

/// The name and the value of a column that begins at the feature `j`, as the table had them.
std::pair<std::string, std::string> cell_of(const Texts& texts, const Table& table, int row,
                                            int j) {
  const double* point = table.X->row(row);
  if (j >= count(table.schema)) return {column_name(texts, table, false, j), show(point[j])};
  const std::string_view category = category_of(table.schema[j]);
  if (category.empty()) {
    const auto [column, log] = unlogged_column(table.schema[j]);
    return {log == Logarithm::none ? column_name(texts, table, false, j) : column.name,
            column.kind == Column::Kind::date ? exact_number(std::round(10 * point[j]) / 10)
                                              : show(antilogarithm_of(point[j], log))};
  }
  std::string value = "–";
  for (; j < count(table.schema) && category_of(table.schema[j]) == category; ++j) {
    if (point[j] > kHot / 2)
      value = table.schema[j].name.substr(category.size() + kValueMark.size());
  }
  return {std::string(category), value};
}

std::string strip_id(int model) {
  return model == 0 ? "pipeline" : "pipeline." + std::to_string(model);
}

std::vector<Span> strip_sentences(const Texts& texts, const Workspace& workspace, int model) {
  const Prepared& prepared = workspace.track(model).outcome.prepared;
  std::vector<Span> spans;
  const auto say = [&](const std::string& key) {
    const Record values{{"ratio", std::round(prepared.spread_ratio)},
                        {"reducer", prepared.reduce.id + ".title"},
                        {"columns", count_columns(workspace.table())},
                        {"components", prepared.components}};
    append_spans(spans, texts.spans({"pipeline.said." + key, values}));
  };
  if (!prepared.scale.empty()) say(prepared.spread_ratio > 0 ? "unasked" : prepared.scale);
  // The reduction's steps, in the colours of the true classes, show nothing of the clustering.
  const bool clustered = !prepared.reducer_steps || !workspace.presentation.by_class;
  if (prepared.components > 0 && clustered) say(prepared.on_reduced ? "reduced" : "original");
  if (prepared.reducer_steps) {
    say("told");
  } else if (!prepared.marked) {
    say("unmarked");
  }
  if (prepared.solid) say("solid");
  return spans;
}

}  // namespace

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

std::string column_name(const Texts& texts, const Table& table, bool embedded, int column) {
  if (embedded) return texts.plain({"pipeline.component", {{"number", column + 1}}});
  if (column >= count(table.schema)) return texts.plain({"pipeline.column", {{"number", column}}});
  // The columns of built-in data have a text in each language.
  const std::string& name = table.schema[column].name;
  return texts.has("column." + name) ? texts["column." + name] : name;
}

std::array<std::string, 3> axis_names(const Texts& texts, const Workspace& workspace, int model) {
  const Table& table = workspace.table();
  const Prepared& prepared = workspace.track(model).outcome.prepared;
  const Plotted& plotted = workspace.plotted(model);
  const bool plain = workspace.shows_table(model);
  std::array<std::string, 3> names;
  if (plain && table.columns() <= 2 && table.schema.empty()) return names;
  const Axes axes = plain ? plotted.axes : prepared.axes;
  const int columns[] = {axes.x, axes.y, prepared.depth};
  for (int side = 0; side < std::min(plotted.table->columns(), plotted.solid() ? 3 : 2); ++side) {
    names[side] = column_name(texts, table, !plain && prepared.embedded, columns[side]);
    if (!plain && !prepared.embedded && !prepared.scale.empty())
      names[side] = texts.plain({"pipeline.scaled", {{"name", names[side]}}});
    else if ((plain || !prepared.embedded) && columns[side] < count(table.schema))
      names[side] = title_of({.name = names[side], .unit = table.schema[columns[side]].unit});
  }
  return names;
}

std::vector<Box> draw_axis_names(Painter& paint, const Theme& theme, const Picture& picture) {
  const Box& box = picture.box;
  std::vector<Box> covered;
  const auto write = [&](Pixel at, const std::string& name, float anchor) {
    if (name.empty()) return;
    const std::string text = fitted(paint, name, kSmall, box.width() - 70);
    const float width = paint.width(text, kSmall);
    const float left = at.x - anchor * width;
    covered.push_back({left - 4, at.y - 9, left + width + 4, at.y + 9});
    paint.box(covered.back(), faded(theme.plot, 0.85), 4);
    paint.text(at, text, theme.text, kSmall, anchor);
  };
  write({box.right - 10, box.bottom - 30}, picture.axis_names[0], kRight);
  write({box.left + 46, box.top + 13}, picture.axis_names[1], kLeft);
  return covered;
}

void draw_cube(Painter& paint, const Theme& theme, const Picture& picture) {
  const Plotted& plotted = picture.plotted;
  const auto corner = [&](unsigned bits) {
    Point at = plotted.cube.low;
    for (unsigned j = 0; j < 3; ++j) {
      if ((bits >> j & 1U) != 0) at[j] = plotted.cube.high[j];
    }
    at = plotted.turn(at);
    return picture.camera.to_screen({at[0], at[1]});
  };
  for (unsigned side = 0; side < 3; ++side) {
    // The name goes on the edge that is lowest, or else leftmost, and so on the outside.
    const Pixel along{corner(1U << side).x - corner(0).x, corner(1U << side).y - corner(0).y};
    const bool upright = std::abs(along.y) > std::abs(along.x);
    const Pixel out = upright ? Pixel{-std::abs(along.y), along.x * std::copysign(1.0F, along.y)}
                              : Pixel{-along.y * std::copysign(1.0F, along.x), std::abs(along.x)};
    const float flip = upright && side == 1 ? -1 : 1;
    const auto reach = [&](Pixel at) { return flip * (at.x * out.x + at.y * out.y); };
    Pixel outer{corner(0).x + along.x / 2, corner(0).y + along.y / 2};
    for (unsigned bits = 0; bits < 8; ++bits) {
      if ((bits >> side & 1U) != 0) continue;
      const Pixel from = corner(bits);
      paint.segment(from, corner(bits | 1U << side), faded(theme.muted, 0.3));
      const Pixel middle{from.x + along.x / 2, from.y + along.y / 2};
      if (reach(middle) > reach(outer)) outer = middle;
    }
    const std::string& name = picture.axis_names[side];
    const float width = paint.width(name, kSmall);
    const float left = outer.x + (upright ? (flip < 0 ? 8 : -8 - width) : -width / 2);
    paint.text({std::max(picture.box.left + 4, std::min(left, picture.box.right - 4 - width)),
                outer.y + (upright ? 0 : 16)},
               name, theme.muted, kSmall, kLeft);
  }
}

std::string projection_caption(const Texts& texts, const Workspace& workspace, int model) {
  const Prepared& prepared = workspace.track(model).outcome.prepared;
  if (!prepared.has(kProjectionView)) return {};
  const std::string scaled = prepared.scale == "standard" ? prepared.scale : "scaled";
  return texts.plain({"pipeline.seen." + (prepared.scale.empty() ? "plain" : scaled),
                      {{"columns", count_columns(workspace.table())},
                       {"reducer", prepared.reduce.id + ".title"}}});
}

void draw_projection_caption(Ui& ui, const Workspace& workspace, int model, const Box& box) {
  const std::string caption = projection_caption(ui.texts, workspace, model);
  ui.write(box, caption, ui.theme.muted, kSmall, kRight);
  if (ui.touch(strip_id(model), box).hovered) {
    ui.tip.clear();
    for (const Span& span : strip_sentences(ui.texts, workspace, model)) ui.tip += span.text;
  }
  ui.expose({.id = strip_id(model), .kind = "text", .label = caption, .box = box});
}

void draw_pipeline_strip(Ui& ui, const Workspace& workspace, int model, Box& plot) {
  if (workspace.track(model).outcome.prepared.has(kProjectionView))
    return draw_projection_caption(ui, workspace, model, plot.cut_top(20).inset(14, 0));
  const std::vector<Span> spans = strip_sentences(ui.texts, workspace, model);
  if (spans.empty()) return;
  const Paragraph text(ui.paint, spans, kSmall, plot.width() - 24);
  const Box box = plot.cut_top(std::ceil(text.height()) + 10);
  ui.paint.box(box, ui.theme.accent_soft, 0);
  text.draw(ui.paint, {box.left + 12, box.top + 5}, ui.theme.text);
  ui.expose({.id = strip_id(model), .kind = "text", .label = text.plain(), .box = box});
}

void draw_row_card(Ui& ui, const Table& table, int row, const Box& plot, Pixel pointer) {
  constexpr float kLine = 17;
  constexpr float kImage = 96;
  if (row < 0 || row >= table.rows() || (table.columns() <= 2 && table.schema.empty())) return;
  const bool image = image_side(table.column_names()) > 0;
  const int room = std::clamp(static_cast<int>((plot.height() - 70) / kLine), 1, 14);
  const std::vector<int> firsts = first_features(table.schema);
  const int columns = count_columns(table);
  const int lines = image ? 0 : std::min(columns, room);
  const int true_class = table.classes.empty() ? -1 : table.classes[row];
  const float width = image ? kImage + 20 : std::min(210.0F, plot.width() / 2);
  const float left = pointer.x > plot.centre().x ? plot.left + 44 : plot.right - width - 8;
  const Box card{
      left, plot.top + 26, left + width,
      plot.top + 59 + (image ? kImage + 3 : lines * kLine) + (true_class < 0 ? 0 : kLine)};
  ui.paint.card(card, ui.theme.field, ui.theme.track, 7);
  Box rest = card.inset(10, 6);
  std::string spoken = row < count(table.names) && !table.names[row].empty()
                           ? table.names[row]
                           : ui.texts.plain({"pipeline.row", {{"row", row}}});
  const TextStyle title{kSmall.size, true};
  ui.paint.text({rest.left, rest.cut_top(20).centre().y},
                fitted(ui.paint, spoken, title, rest.width()), ui.theme.text, title, kLeft);
  if (true_class >= 0) {
    const std::string name = ui.texts.plain(table.class_title(true_class));
    const Box line = rest.cut_top(kLine);
    ui.paint.text({line.left, line.centre().y - 2}, fitted(ui.paint, name, kSmall, line.width()),
                  ui.theme.text, kSmall, kLeft);
    spoken.append(", ").append(name);
  }
  if (image) {
    draw_image(ui, rest.cut_top(kImage), std::span(table.X->row(row), table.columns()),
               std::ranges::min(table.bounds.low), std::ranges::max(table.bounds.high),
               ui.theme.text);
  }
  for (int j = 0; j < lines; ++j) {
    const bool cut = j == lines - 1 && lines < columns;
    auto [name, value] = cell_of(ui.texts, table, row, firsts.empty() ? j : firsts[j]);
    value = cut ? "" : fitted(ui.paint, value, kSmall, 0.7F * rest.width());
    if (cut) name = ui.texts.plain({"pipeline.more", {{"columns", columns - j}}});
    const float y = rest.cut_top(kLine).centre().y;
    ui.paint.text({rest.left, y},
                  fitted(ui.paint, name, kSmall, rest.width() - ui.paint.width(value, kSmall) - 8),
                  ui.theme.muted, kSmall, kLeft);
    ui.paint.text({rest.right, y}, value, ui.theme.text, kSmall, kRight);
    spoken.append(", ").append(name).append(" ").append(value);
  }
  ui.expose({.id = image ? "row.image" : "row", .kind = "text", .label = spoken, .box = card});
}

void draw_images(Ui& ui, Stack& column, const std::string& id, const Record& values,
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

}  // namespace cp::inline ui
