#include "ui/controls/mark_legend.hpp"

#include <array>

#include "texts/numbers.hpp"

namespace cp::inline ui {
namespace {

constexpr float kLine = 18;
constexpr float kSwatch = 19;
constexpr float kBetween = 12;
// In the orders of `Role`, `Centre::Shape` and `Segments::Style`.
constexpr std::array kRoles{"core", "border", "noise", "unvisited"};
constexpr std::array kShapes{"centre", "ring", "dot"};
constexpr std::array kStyles{"faint", "plain", "strong", "dashed", "arrow"};

struct Entry {
  std::string mark;
  std::string label;
};

void add_entries(const Texts& texts, const Workspace& workspace, int model,
                 std::vector<Entry>& entries) {
  const Presentation& presentation = workspace.presentation;
  const Track& track = workspace.track(model);
  const Frame& frame = track.shot.frame;
  const Marks& marks = frame.marks;
  const std::string owner =
      track.outcome.prepared.reducer_steps ? track.outcome.prepared.reduce.id : track.algorithm;
  const auto add = [&](const std::string& mark, bool drawn, const std::string& more = "") {
    const std::string own = owner + ".legend." + mark;
    const std::string common = (texts.has("role." + mark) ? "role." : "legend.") + mark;
    const std::string label = drawn ? texts[texts.has(own) ? own : common] + more : "";
    if (drawn && std::ranges::count(entries, label, &Entry::label) == 0)
      entries.push_back({mark, label});
  };
  std::array<int, kRoles.size()> counts{};
  for (const Role role : frame.roles) ++counts[static_cast<int>(role)];
  const bool alone = count(workspace.scene().models) == 1;
  for (int i = 0; i < count(kRoles); ++i)
    add(kRoles[i], !frame.roles.empty() && (counts[i] > 0 || (alone && i < 3)),
        alone ? ' ' + readable_number(counts[i]) : "");
  add("noise",
      frame.roles.empty() && std::ranges::find(frame.labels, kNoise) != frame.labels.end());
  if (track.spread() != nullptr) return;

  for (int shape = 0; shape < count(kShapes); ++shape)
    add(kShapes[shape],
        std::ranges::count(marks.centres, static_cast<Centre::Shape>(shape), &Centre::shape) > 0);
  add("next", presentation.shows("trails") &&
                  std::ranges::any_of(marks.centres,
                                      [](const Centre& each) { return !each.next.empty(); }));
  add("ball", presentation.shows("circles") && !marks.balls.empty());
  add("ellipse", presentation.shows("circles") && !marks.ellipses.empty());
  for (const Segments& each : marks.segments)
    add(kStyles[static_cast<int>(each.style)], presentation.shows("lines") && !each.ends.empty());
  add("ringed", !marks.highlighted.empty());
  add("heat", presentation.shows("density") && !marks.heat.values.empty());
  // A start that its centroid has not left lies hidden under it.
  const Matrix starts = drawn_starts(workspace, model);
  add("start", !starts.empty() && frame.positions.empty() &&
                   (marks.centres.empty() || marks.centres[0].at != starts.point(0)));
  add("trail", presentation.shows("trails") &&
                   std::ranges::any_of(marks.trails,
                                       [](const Trail& each) { return each.places.rows > 1; }));
  add("region", presentation.shows("regions") && marks.regions);
}

void draw_swatch(Ui& ui, const std::string& mark, Pixel at) {
  Painter& paint = ui.paint;
  const Theme& theme = ui.theme;
  const Colour ink = theme.cluster(0);
  const Pixel left{at.x - 7, at.y};
  const Pixel right{at.x + 7, at.y};
  const auto role = std::ranges::find(kRoles, mark);
  if (role != kRoles.end() || mark == "point" || mark == "ringed") {
    const auto shape = role == kRoles.end() ? Role::core : static_cast<Role>(role - kRoles.begin());
    Dots dots;
    dots.ground = theme.plot;
    dots.items.push_back({at,
                          shape == Role::noise                          ? theme.noise
                          : shape == Role::unvisited || mark == "point" ? theme.unassigned
                                                                        : ink,
                          shape});
    paint.dots(std::move(dots));
    if (mark == "ringed") paint.ring(at, 6, theme.text, 1.4F);
  } else if (mark == "centre" || mark == "dot") {
    paint.disc(at, mark == "dot" ? 4.2F : 7, theme.text);
    paint.disc(at, mark == "dot" ? 3 : 5.4F, ink);
  } else if (mark == "ring" || mark == "ball" || mark == "ellipse") {
    if (mark != "ring") paint.disc(at, 7, faded(ink, 0.16));
    paint.ring(at, mark == "ring" ? 5.5F : 7, ink, mark == "ring" ? 2.2F : 1.2F);
    if (mark == "ellipse") paint.ring(at, 3.5F, ink, 1.2F);
  } else if (mark == "next") {
    draw_ghost(paint, at, 6.5F, theme.text);
  } else if (mark == "start") {
    draw_diamond(paint, theme, at, 7, ink);
  } else if (mark == "heat" || mark == "region") {
    paint.box({left.x, at.y - 6, right.x, at.y + 6},
              mark == "heat" ? faded(theme.heat, 0.42) : faded(ink, 0.2), 2);
  } else if (mark == "dashed") {
    paint.dashes(left, right, theme.text, 1.3F);
  } else {
    paint.segment(left, right,
                  mark == "faint"   ? faded(theme.muted, 0.5)
                  : mark == "plain" ? ink
                                    : theme.text,
                  mark == "strong" ? 2.4F : 1.4F);
    if (mark == "trail") paint.disc(at, 2.2F, theme.text);
    if (mark == "arrow")
      paint.polygon(std::array{Pixel{right.x + 1, at.y}, Pixel{at.x + 2, at.y - 3.5F},
                               Pixel{at.x + 2, at.y + 3.5F}},
                    theme.text, true);
  }
}

}  // namespace

float legend_height(const Box& plot) {
  return (plot.width() < 560 && plot.height() > 300 ? 2 : 1) * kLine + 4;
}

void draw_legend(Ui& ui, const Workspace& workspace, Box box) {
  std::vector<Entry> entries;
  if (const std::string noun = workspace.scene().data.generator.id + ".point";
      ui.texts.has(noun) && workspace.track().shot.frame.roles.empty())
    entries.push_back({"point", ui.texts[noun]});
  for (int model = 0; model < count(workspace.scene().models); ++model)
    add_entries(ui.texts, workspace, model, entries);
  if (entries.empty()) return;
  std::string spoken;
  for (const Entry& entry : entries) spoken += (spoken.empty() ? "" : ", ") + entry.label;
  ui.expose({.id = "legend", .kind = "text", .label = spoken, .box = box});
  Box rest = box.inset(0, 2);
  Box row = rest.cut_top(kLine);
  for (const Entry& entry : entries) {
    const float width = kSwatch + ui.paint.width(entry.label, kSmall);
    if (width > row.width() && rest.height() >= kLine) row = rest.cut_top(kLine);
    if (width > row.width()) {
      ui.paint.text({row.left - 4, row.centre().y}, "…", ui.theme.muted, kSmall, kLeft);
      if (ui.touch("legend", box).hovered) ui.tip = spoken;
      return;
    }
    draw_swatch(ui, entry.mark, {row.left + 7, row.centre().y});
    ui.paint.text({row.left + kSwatch, row.centre().y}, entry.label, ui.theme.muted, kSmall, kLeft);
    row.left += width + kBetween;
  }
}

}  // namespace cp::inline ui
