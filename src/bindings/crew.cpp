// Both ends of the line between a worker and its helpers (typed in web/worker/crew.ts).
#include "parallel/crew.hpp"

#include <emscripten/bind.h>

#include "bindings/parcel.hpp"
#include "parallel/helper.hpp"

namespace cp {
namespace {

using emscripten::val;

Crew* new_crew(const val& send) {
  return new Crew([send](int helper, const Letter& letter) { send(helper, write_parcel(letter)); });
}

void receive_report(Crew& crew, int helper, const val& parcel) {
  read_parcel(parcel, [&](Wire& wire) { crew.receive(helper, wire); });
}

void receive_order(Helper& helper, const val& parcel) {
  read_parcel(parcel, [&](Wire& wire) { helper.receive(wire); });
}

val work(Helper& helper, double milliseconds) {
  val report = val::null();
  helper.work(milliseconds, [&](const Letter& letter) { report = write_parcel(letter); });
  return report;
}

}  // namespace

EMSCRIPTEN_BINDINGS(crew) {
  emscripten::class_<Crew>("Crew")
      .constructor(&new_crew, emscripten::allow_raw_pointers())
      .function("join", &Crew::join)
      .function("leave", &Crew::leave)
      .function("receive", &receive_report)
      .function("direct", &Crew::direct);
  emscripten::class_<Helper>("Helper")
      .constructor()
      .function("receive", &receive_order)
      .function("busy", &Helper::busy)
      .function("work", &work);
}

}  // namespace cp
