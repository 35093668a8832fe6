// The playground's side of engine.wasm (typed in web/worker/sessions.ts).
#include "engine/session.hpp"

#include <emscripten/bind.h>

#include "bindings/parcel.hpp"
#include "engine/thumbnails.hpp"

namespace cp {
namespace {

using emscripten::val;

void receive(Session& session, const val& parcel) {
  session.receive(from_parcel<Request>(parcel));
}

val work(Session& session, double milliseconds) {
  std::optional<Reply> reply = session.work(milliseconds);
  return reply ? to_parcel(std::move(*reply)) : val::null();
}

val offer() {
  UiCatalogue all = ui_catalogue();
  all.thumbnails = make_thumbnails(all);
  return vector_to_js(encode(all));
}

val offered_ids() {
  const UiCatalogue all = ui_catalogue();
  Value::List ids;
  for (const auto* specs : {&all.datasets, &all.algorithms}) {
    for (const Spec& spec : *specs) ids.emplace_back(spec.id);
  }
  for (const PanelSpec& panel : all.panels) ids.emplace_back(panel.id);
  return to_js(ids);
}

}  // namespace

EMSCRIPTEN_BINDINGS(session) {
  emscripten::class_<Session>("Session")
      .constructor<bool>()
      .function("receive", &receive)
      .function("busy", &Session::busy)
      .function("work", &work);
  emscripten::function("offer", &offer);
  emscripten::function("offered_ids", &offered_ids);
}

}  // namespace cp
