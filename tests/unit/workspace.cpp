// The page's state against a real engine session, without a browser.
#include <doctest/doctest.h>

#include "app/tools/plot_editor.hpp"
#include "bench.hpp"
#include "protocol/slider_scale.hpp"

using namespace cp;

namespace {

constexpr const char* kPairs = "0,0 0,1 10,0 10,1 20,0 20,1";

}  // namespace

TEST_CASE("only the newest edit waits for a running fit, and a slow fit gives way") {
  Bench bench;
  bench.set({{"points", kPairs}, {"k", "1"}});
  bench.attributes.apply({{"k", "2"}});
  CHECK(bench.send() == 1);
  for (const char* k : {"4", "3"}) bench.attributes.apply({{"k", k}});
  CHECK(bench.send() == 0);
  CHECK(count(bench.labels()) == 6);
  const int results = bench.track().result_serial;
  bench.now = 1;
  CHECK(bench.send() == 1);
  bench.settle();
  CHECK(bench.track().result_serial == results + 1);
  CHECK(bench.track().outcome.attributes["inertia_"].number() == doctest::Approx(1.5));
}

TEST_CASE("a lost worker costs neither the points nor the step") {
  Bench bench;
  bench.set({{"points", kPairs},
             {"algorithm", "DBSCAN"},
             {"eps", "1"},
             {"min_samples", "2"},
             {"start-step", "2"}});
  const std::vector<int> before = bench.labels();
  bench.session = std::make_unique<Session>();
  bench.workspace.engine_lost(true);
  bench.settle();
  CHECK(bench.track().shot.step == 2);
  CHECK(bench.labels() == before);
}

TEST_CASE("a cluster keeps its colour when a refit renumbers it") {
  Bench bench;
  bench.set({{"points", kPairs}, {"init", "0,0 10,0 20,0"}});
  const int colour = bench.track().colours.of(bench.labels()[0]);
  bench.set({{"init", "20,0 10,0 0,0"}});
  CHECK(bench.labels()[0] == 2);
  CHECK(bench.track().colours.of(2) == colour);
}

TEST_CASE("a stroke is one edit, and undo returns to the generator") {
  Bench bench;
  bench.set({{"data", "moons"}, {"n-samples", "30"}});
  PlotEditor editor(bench.workspace);
  editor.camera.resize({0, 0, 600, 400});
  editor.press(kSprayTool, {300, 200}, 9);
  for (int i = 0; i < 5; ++i) editor.drag({310, 200}, 0.1);
  editor.release();
  bench.settle();
  CHECK(count(bench.labels()) > 60);
  CHECK(!bench.workspace.scene().generated());
  bench.workspace.undo();
  bench.settle();
  CHECK(bench.workspace.scene().data.generator.id == "moons");
  CHECK(count(bench.labels()) == 30);
  CHECK(!bench.workspace.history().can_undo());
}

TEST_CASE("Play gives a new kind of sentence time to be read, and hurries through repeats") {
  Bench bench;
  bench.set({{"points", "0,0 1,0 2,0 3,0 4,0 5,0 20,0"}, {"init", "0,0 1,0"}, {"autoplay", ""}});
  std::map<std::string, std::vector<double>> times;
  for (double since = 0; bench.workspace.timeline.playing(); bench.now += 0.05) {
    const Shot shot = bench.track().shot;
    bench.settle();
    if (bench.track().shot.step != shot.step)
      times[shot.caption.message.key].push_back(bench.now - std::exchange(since, bench.now));
  }
  const std::vector<double>& moves = times["kmeans.step.update"];
  REQUIRE(count(moves) >= 2);
  CHECK(moves[0] > 2.5);
  CHECK(moves[1] < 1);
}

TEST_CASE("zooming keeps the place under the pointer, also at a large offset") {
  Camera camera;
  camera.resize({0, 0, 600, 400});
  camera.fit({1.7e9, 0}, {1.7e9 + 12, 5});
  const Place before = camera.to_data({100, 50});
  camera.zoom(3, {100, 50});
  CHECK(camera.to_screen(before).x == doctest::Approx(100).epsilon(1e-3));
  CHECK(ticks(1.7e9, 1.7e9 + 3, 1.5)[1].text == "1700000002");
  CHECK(ticks(0.1, 0.35, 0.1)[2].text == "0.3");
}

TEST_CASE("an arrow key always moves a slider") {
  for (const SliderScale scale :
       {SliderScale{1, 12, false, true}, SliderScale{10, 100000, true, true},
        SliderScale{0.003, 1.6, true}, SliderScale{0, 0.3}}) {
    for (double value = scale.low; value < scale.high;) {
      const double next = scale.nudged(value, 1);
      REQUIRE(next > value);
      REQUIRE(scale.nudged(next, -1) < next);
      value = next;
    }
  }
}

TEST_CASE("a change of the view does not fit the model again") {
  Bench bench;
  bench.set({{"data", "iris"}});
  const double took = bench.track().outcome.milliseconds;
  bench.set({{"x", "2"}, {"y", "3"}});
  CHECK(bench.track().outcome.milliseconds == took);
  CHECK(bench.track().shot.frame.marks.centres[0].at[0] ==
        bench.track().outcome.attributes["cluster_centers_"].matrix()(0, 2));
}
