// The attributes for scaling, reducing, and what the plot shows of many columns.
#include "app/attributes/setting.hpp"
#include "app/attributes/value_text.hpp"

namespace cp::inline app {
namespace {

Value unless_empty(const std::string& text) {
  return text.empty() ? Value() : text;
}

int& axis_of(Scene& scene, int side) {
  return side == 0 ? scene.axes.x : side == 1 ? scene.axes.y : scene.sight.depth;
}

/// A number is a column's index, and anything else its name, which may not be known yet.
template <int Side>
void read_axis(const Change& change) {
  const bool named = change.value.is_text() &&
                     change.value.text().find_first_not_of("0123456789 -+.") != std::string::npos;
  axis_of(change.scene, Side) =
      named
          ? Side
          : change.read({.types = takes::integer, .initial = Side, .range = at_least(0)}).integer();
  change.scene.sight.names[Side] = named ? change.value.text() : "";
}

template <int Side>
Value write_axis(const Written& from) {
  const Scene& scene = from.scene;
  const int column = Side == 0 ? scene.axes.x : Side == 1 ? scene.axes.y : scene.sight.depth;
  return column == Side ? unless_empty(scene.sight.names[Side]) : value_text(column);
}

void read_scale(const Change& change) {
  Parameter scale{.initial = "auto", .choices = {"auto", kUnscaled}};
  for (const Spec& spec : change.workspace.catalogue.scalers) scale.choices.push_back(spec.id);
  const Value id = change.read(scale);
  change.scene.scale.id = id.is("auto") ? "" : id.text();
}

Value write_scale(const Written& from) {
  const Track& track = from.workspace.track();
  const bool pinned =
      from.detail != Detail::exact && from.scene.scale.id.empty() && !track.fitting();
  return unless_empty(pinned ? track.outcome.prepared.scale : from.scene.scale.id);
}

void read_reduce(const Change& change) {
  const bool none = change.value.is_none() || change.value.is("none") || change.value.is("");
  change.scene.swap_in(change.scene.reduce,
                       none ? "" : change.spec(change.workspace.catalogue.reducers, {}).id);
}

void read_turn(const Change& change) {
  const Value angles = change.read({.types = takes::vector, .range = between(-360, 360)});
  if (!angles.is_none() && count(angles.reals()) != 2)
    throw Error(Error::kInvalidParameter, {"pipeline.error.turn"});
  change.workspace.turn =
      angles.is_none() ? Turn{} : Turn{0, 0}.moved(angles.reals()[0], angles.reals()[1]);
}

Value write_turn(const Written& from) {
  const Turn turn = from.workspace.turn;
  return turn == Turn{} ? Value() : value_text(turn.yaw) + ' ' + value_text(turn.pitch);
}

constexpr Setting kSettings[] = {
    {"scale", read_scale, write_scale},
    {"reduce", read_reduce, [](const Written& w) { return unless_empty(w.scene.reduce.id); }},
    {"cluster-on",
     [](const Change& c) {
       c.scene.cluster_reduced =
           c.read({.initial = "original", .choices = {"original", "reduced"}}).is("reduced");
     },
     [](const Written& w) { return unless_empty(w.scene.cluster_reduced ? "reduced" : ""); }},
    {"steps-of",
     [](const Change& c) {
       c.scene.sight.reducer_steps =
           c.read({.initial = "algorithm", .choices = {"algorithm", "reduce"}}).is("reduce");
     },
     [](const Written& w) { return unless_empty(w.scene.sight.reducer_steps ? "reduce" : ""); }},
    {"view",
     [](const Change& c) {
       const Value view = c.read(
           {.initial = "auto", .choices = {"auto", "columns", "3d", "embedding", "embedding-3d"}});
       c.scene.sight.view = view.is("auto") ? "" : view.text();
     },
     [](const Written& w) { return unless_empty(w.scene.sight.view); }},
    {"x", read_axis<0>, write_axis<0>},
    {"y", read_axis<1>, write_axis<1>},
    {"z", read_axis<2>, write_axis<2>},
    {"turn", read_turn, write_turn, Setting::When::view},
};

}  // namespace

std::span<const Setting> pipeline_settings() {
  return kSettings;
}

}  // namespace cp::inline app
