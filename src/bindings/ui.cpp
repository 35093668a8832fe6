// ui.wasm (typed in web/runtime/native.ts).
#include <emscripten/bind.h>

#include "app/attributes/parameter_attributes.hpp"
#include "bindings/loan.hpp"
#include "bindings/parcel.hpp"
#include "features/exercise/by_hand.hpp"
#include "features/shell/view.hpp"
#include "protocol/projection.hpp"
#include "ui/on_demand.hpp"

namespace cp {
namespace {

using emscripten::val;

Bytes bytes_of(const val& array) {
  return vector_from_js<std::uint8_t>(array);
}

void set_catalogue(Shared& shared, const val& bytes) {
  shared.catalogue = decode<UiCatalogue>(bytes_of(bytes));
}
void add_language(Shared& shared, const std::string& code, const std::string& lines) {
  shared.texts[code] = Texts(lines);
}

void set_fonts(Shared& shared, const val& regular, const val& bold) {
  shared.regular_font = std::make_shared<Bytes>(bytes_of(regular));
  shared.bold_font = std::make_shared<Bytes>(bytes_of(bold));
}

/// A view of the last frame, valid until the next call into the module.
val pixels(const Shared& shared) {
  return view_of(shared.surface.pixels);
}

void load(View& view, const std::string& how, const val& given) {
  Attributes& attributes = view.state.attributes;
  try {
    const Record record = record_from_js(given);
    if (how == "apply") return attributes.apply(record);
    if (how == "replace") return attributes.replace(record);
    attributes.restore(record);
    if (how == "resume") attributes.accept();
  } catch (const Error& error) {
    view.state.workspace.complain("points", error);
  }
}

val write(const View& view, const std::string& what) {
  const Attributes& attributes = view.state.attributes;
  if (what == "authored") return to_js(attributes.authored());
  if (what == "points") return lend(attributes.write(Detail::exact, Part::points));
  if (what == "in_effect") return to_js(attributes.write(Detail::pinned, Part::settings));
  Record written = attributes.write(Detail::exact, what == "settings" ? Part::settings : Part::all);
  // Colours depend on the way that a scene was reached.
  if (what == "state") written.erase("cluster-colours");
  return to_js(written);
}

bool knows(const View& view, const std::string& name) {
  const Grammar& grammar = view.state.attributes.grammar;
  return grammar.find(name) != nullptr || names_parameter(grammar.catalogue, name);
}

val frame_attributes() {
  const Shared shared;
  Value::List names;
  for (const Setting& setting : shared.grammar.settings) {
    if (setting.phase == Phase::frame) names.emplace_back(std::string(setting.name));
  }
  return to_js(names);
}

val summary(View& view) {
  const Scene& scene = view.state.workspace.scene();
  const Attributes::Revisions revisions = view.state.attributes.revisions();
  return to_js(Record{{"revision", revisions.scene},
                      {"points_revision", revisions.points},
                      {"lineage", revisions.lineage},
                      {"edited", view.state.attributes.edited()},
                      {"from_file", !scene.table().lines.empty() || scene.extras.has("photo")},
                      {"algorithm", scene.models[0].id},
                      {"data", scene.data.generator.id},
                      {"rows", scene.table().rows()}});
}

void notify(View& view, const std::string& key, bool error) {
  Workspace& workspace = view.state.workspace;
  // Notices show in the order of their names: an error before any other, and news after.
  if (error) return workspace.complain("", {Error::kInvalidData, {key}});
  workspace.complaints["~"] = {key};
}

void set_load_failed(View& view, bool failed) {
  auto& complaints = view.state.workspace.complaints;
  complaints.erase("load");
  if (failed) complaints["load"] = {"problem.load"};
}

bool frame(View& view, const val& around) {
  return view.frame({around["width"].as<float>(),
                     around["height"].as<float>(),
                     around["ratio"].as<float>(),
                     around["seconds"].as<double>(),
                     around["language"].as<std::string>(),
                     around["dark"].as<bool>(),
                     around["reduced_motion"].as<bool>(),
                     {around["accent"].as<Colour>(), around["background"].as<Colour>(),
                      emscripten::convertJSArrayToNumberVector<Colour>(around["palette"])},
                     around["paper"].as<bool>()});
}

val requests(View& view, double seconds) {
  val list = val::array();
  view.state.attributes.fetch();
  for (Request& request : view.state.workspace.poll(seconds)) {
    Value::List needs{request.place().analysis};
    if (const auto* fit = std::get_if<FitRequest>(&request.what)) {
      const FitSpec& spec = fit->spec;
      // The engine may standardise a table unasked.
      const std::string scaler = fit->columns.empty() ? spec.pipeline.scale.id : "standard";
      needs = {spec.recipe.generator.id, spec.algorithm.id, spec.pipeline.reduce.id, scaler};
      if (spec.view.view == kProjectionView) needs.emplace_back("pca");
      // Only the full engine screens pairs, which pays from this many columns.
      constexpr int kScreenedColumns = 12;
      if (fit->points.is_array() && fit->points.shape().back() >= kScreenedColumns)
        needs.emplace_back("screen");
    }
    // Only the full engine has helpers.
    const auto* asked = std::get_if<QueryRequest>(&request.what);
    if (asked != nullptr && asked->query.exact) needs.emplace_back("helpers");
    const bool apart = view.state.workspace.is_apart(request.model);
    val item = to_js(Record{{"needs", needs}, {"model", request.model}, {"apart", apart}});
    item.set("parcel", lend_parcel(std::move(request)));
    list.call<void>("push", item);
  }
  return list;
}

val events(View& view) {
  val list = val::array();
  for (Event& event : std::exchange(view.state.workspace.events, {})) {
    if (!event.message.empty())
      event.detail.set(
          "message", view.texts().plain(event.message, point_names(view.state.workspace.table())));
    const Record item{{"type", event.type}, {"detail", event.detail}};
    list.call<void>("push", to_js(item, event.raw));
  }
  return list;
}

val status(const View& view) {
  const Workspace& workspace = view.state.workspace;
  const Track& track = workspace.track();
  Record record{{"settled", workspace.settled() && !view.incomplete},
                {"incomplete", view.incomplete},
                {"reading", workspace.reading_own_columns()},
                {"needs_polling", workspace.needs_polling()},
                {"fitting", track.fitting()},
                {"step", track.step()},
                {"cursor", view.cursor},
                {"dark", view.state.dark},
                {"playing", workspace.timeline.playing()}};
  if (!track.problem.empty())
    record.set("problem", Record{{"code", track.problem_code},
                                 {"message", view.texts().plain(track.problem)}});
  return to_js(record);
}

/// None while the labels on the plot are not those of the present points and settings.
val labels(const View& view, bool of_step) {
  const Track& track = view.state.workspace.track();
  if (track.fitting() || !track.problem.empty() || track.wanted().stands_in) return val::null();
  if (of_step && !track.settled()) return val::null();
  std::vector<int> shown = of_step ? track.shot.frame.labels : track.labels.integers();
  shown.resize(view.state.workspace.table().rows(), kUnassigned);
  return to_js(std::move(shown));
}

val file(const View& view) {
  const Table& table = view.state.workspace.table();
  if (table.lines.empty()) return val::null();

  std::vector<int> rows = table.lines;
  for (int& row : rows) row = row < 0 ? -1 : row - table.file->first;
  return to_js(Record{{"name", table.file->name}, {"rows", std::move(rows)}});
}

val screen_position(View& view, double x, double y) {
  const bool by_hand = is_by_hand(view.state.workspace.scene());
  const Pixel pixel =
      (by_hand ? board_camera(view.state) : view.state.plot.camera()).to_screen({x, y});
  return to_js(Record{{"x", pixel.x * view.scale}, {"y", pixel.y * view.scale}});
}

}  // namespace

EMSCRIPTEN_BINDINGS(ui) {
  emscripten::function("frame_attributes", &frame_attributes);
  emscripten::class_<Shared>("Shared")
      .constructor()
      .function("set_catalogue", &set_catalogue)
      .function("add_language", &add_language)
      .function("set_fonts", &set_fonts)
      .function(
          "set_rest_loaded", +[](Shared&) { rest.loaded = true; })
      .function("pixels", &pixels);
  emscripten::class_<View>("View")
      .constructor<Shared&>()
      .function("load", &load)
      .function("write", &write)
      .function("knows", &knows)
      .function(
          "receive_file",
          +[](View& view, const val& file) {
            view.state.attributes.receive_file(record_from_js(file));
          })
      .function(
          "receive_own_columns",
          +[](View& view, const val& answer) {
            view.state.workspace.receive_own_columns(from_js(answer["own"]));
          })
      .function(
          "selection",
          +[](const View& view) {
            const std::span<const int> rows = view.state.workspace.scene().selection();
            return to_js(std::vector(rows.begin(), rows.end()));
          })
      .function("summary", &summary)
      .function("notify", &notify)
      .function("set_load_failed", &set_load_failed)
      .function(
          "set_page", +[](View& view) { view.state.page = true; })
      .function(
          "reset", +[](View& view) { view.state.attributes.reset(); })
      .function("frame", &frame)
      .function("requests", &requests)
      .function("events", &events)
      .function("status", &status)
      .function("labels", &labels)
      .function("file", &file)
      .function(
          "feature_names",
          +[](const View& view) {
            return to_js(list_of(view.state.workspace.table().column_names()));
          })
      .function("screen_position", &screen_position)
      .function(
          "receive",
          +[](View& view, const val& parcel) {
            view.state.workspace.receive(from_parcel<Reply>(parcel));
          })
      .function(
          "engine_lost", +[](View& view, bool failed) { view.state.workspace.engine_lost(failed); })
      .function(
          "pointer", +[](View& view, float x, float y, unsigned buttons, bool finger,
                         bool shift) { view.pointer({x, y}, buttons, finger, shift); })
      .function(
          "grips", +[](const View& view, bool up) { return up ? view.grip.up : view.grip.down; })
      .function("pointer_left", &View::pointer_left)
      .function("pointer_cancelled", &View::pointer_cancelled)
      .function(
          "wheel", +[](View& view, float x, float y, float right,
                       float down) { return view.wheel({x, y}, {right, down}); })
      .function(
          "pinch", +[](View& view, float x, float y, double factor, float dx,
                       float dy) { view.pinch({x, y}, factor, {dx, dy}); })
      .function("key", &View::key)
      .function(
          "mirror", +[](View& view) { return to_js(view.mirror.changes(view.scale)); })
      .function(
          "command", +[](View& view, const std::string& id,
                         const std::string& text) { view.mirror.command(id, text); })
      .function(
          "answer",
          +[](View& view, const std::string& service, const val& answer) {
            view.state.answers[service] = record_from_js(answer);
          })
      .function(
          "focus",
          +[](View& view, const std::string& id) {
            view.mirror.focus = id, view.mirror.focus_moved = true;
          })
      .function(
          "play",
          +[](View& view) { view.state.workspace.timeline.play(view.state.workspace.track()); })
      .function(
          "pause", +[](View& view) { view.state.workspace.timeline.pause(); })
      .function(
          "seek",
          +[](View& view, int step) {
            view.state.workspace.timeline.seek(view.state.workspace.track(), step);
          })
      .function(
          "points", +[](const View& view) { return to_js(view.state.workspace.table().X); })
      .function(
          "result",
          +[](const View& view) { return to_js(view.state.workspace.track().outcome.attributes); });
}

}  // namespace cp
