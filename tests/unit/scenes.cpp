// Where the points come from, and what belongs to them.
#include "app/scene/comparison.hpp"
#include "app/tools/plot_editor.hpp"
#include "bench.hpp"

namespace cp {
namespace {

Record towns() {
  return imported({4, 2, {0, 0, 0, 1, 900, 0, 900, 1}}, {"east_km", "north_km"},
                  Value::List{"a", "b", "c", "d"});
}

TEST_CASE("source: nothing is fitted or shown until the table has arrived") {
  Bench bench;
  bench.attributes.replace(
      {{"src", "towns.csv"}, {"k", "2"}, {"start-step", "1"}, {"selected", "c"}, {"novelty", "3"}});
  CHECK(bench.send() == 0);
  CHECK(bench.events("request-src") == 1);
  CHECK(bench.workspace.table().rows() == 0);
  CHECK_FALSE(bench.workspace.settled());
  const int revision = bench.attributes.revisions().scene;

  bench.attributes.receive_file(towns());
  bench.settle();
  CHECK(bench.workspace.complaints.empty());
  CHECK(bench.events("result") == 1);
  CHECK(bench.events("change") == 0);
  CHECK(bench.track().shot.step == 1);
  CHECK(bench.workspace.scene().data.selected == std::vector{2});
  CHECK(bench.workspace.scene().data.trained == 3);
  CHECK_FALSE(bench.workspace.history().can_undo());
  CHECK_FALSE(bench.attributes.edited());
  CHECK(bench.attributes.revisions().scene == revision);
}

TEST_CASE("source: one that fails leaves no points and no result") {
  for (const Field& source :
       {Field{"src", "gone.csv"}, {"points", "1,2 x"}, {"data", "nonsense"}}) {
    Bench bench;
    bench.attributes.replace({source});
    bench.send();
    if (source.name == "src")
      bench.attributes.receive_file(
          Record{{"problem", Record{{"key", "table.error.fetch"}, {"values", Record{}}}}});
    bench.settle();
    CHECK(bench.workspace.table().rows() == 0);
    CHECK(bench.events("result") == 0);
    CHECK(bench.events("error") == 1);
    CHECK_FALSE(bench.track().problem.empty());
    CHECK(bench.attributes.write(Detail::exact)[source.name] == source.value);
  }
}

TEST_CASE("source: other points withdraw the request, and Undo makes it again") {
  Bench bench;
  bench.attributes.replace({{"src", "towns.csv"}, {"k", "2"}});
  bench.send();
  bench.edit([](Scene& scene) { scene.set_generator("moons"); });
  CHECK(bench.events("request-src") == 2);
  bench.workspace.undo();
  bench.send();
  CHECK(bench.workspace.table().rows() == 0);
  CHECK(bench.events("request-src") == 3);
  bench.attributes.receive_file(towns());
  bench.settle();
  CHECK(bench.labels()[0] != bench.labels()[2]);
}

TEST_CASE("starts, selection, axes and kilometres go with their points") {
  Bench bench;
  bench.set({{"data", "blobs"},
             {"selected", "3"},
             {"x", "1"},
             {"y", "0"},
             {"init", "0,0 1,1 2,2"},
             {"kmedoids-max-iter", "7"}});
  bench.edit([](Scene& scene) { scene.set_generator("iris"); });
  CHECK(bench.track().problem.empty());
  CHECK(bench.workspace.scene().data.selected.empty());
  CHECK(bench.workspace.scene().visible_axes() == Axes{});
  CHECK(bench.attributes.write(Detail::exact)["kmedoids-max-iter"].is("7"));
  bench.workspace.undo();
  CHECK(bench.workspace.scene().models[0].chosen["init"].is_array());

  // The second is how format 1 stored a table in kilometres.
  for (const char* scale : {"auto", "none"}) {
    bench.attributes.replace({{"src", towns()}, {"scale", scale}});
    bench.settle();
    CHECK(bench.track().outcome.prepared.scale.empty());
    bench.edit([](Scene& scene) { scene.set_generator("wine"); });
    CHECK(bench.track().outcome.attributes["inertia_"].number() ==
          doctest::Approx(1278).epsilon(0.005));
  }
}

TEST_CASE("erasing points keeps the others' letters, selection and training rows") {
  Bench bench;
  bench.set({{"points", "0,0 1,0 2,0 3,0"}, {"k", "1"}, {"selected", "B D"}, {"novelty", "3"}});
  bench.edit([](Scene& scene) { scene.keep_rows(std::vector{2, 3}); });
  CHECK(point_names(bench.workspace.table()) == std::vector<std::string>{"C", "D"});
  CHECK(bench.workspace.scene().data.selected == std::vector{1});
  CHECK(bench.workspace.scene().data.trained == 1);
}

TEST_CASE("a model that is singled out goes back to its place, also after a reload") {
  Bench bench;
  bench.set({{"points", "0,0 1,0 2,0 3,0"}, {"compare", "kmeans; dbscan; agglomerative"}});
  const std::vector<Stage> models = bench.workspace.scene().models;
  bench.edit([](Scene& scene) { single_out(scene, 2); });
  CHECK(bench.workspace.algorithm().id == "agglomerative");
  Bench reloaded;
  reloaded.set(bench.attributes.write(Detail::exact));
  reloaded.edit([](Scene& scene) { set_mode(scene, test_grammar().catalogue, kCompareMode); });
  CHECK(reloaded.workspace.scene().models == models);
}

TEST_CASE("a link has the colours that its sender saw") {
  const char* pairs = "0,0 0,1 10,0 10,1 20,0 20,1";
  Bench sender;
  sender.set({{"points", pairs}, {"init", "0,0 10,0 20,0"}});
  sender.set({{"init", "20,0 0,0 10,0"}});
  Bench reader;
  reader.set(sender.attributes.write(Detail::pinned));
  for (const int label : {0, 1, 2}) CHECK(reader.track().colours.of(label) == (label + 2) % 3);
  // A scene that names no colours has the same ones, whatever came before.
  reader.attributes.replace({{"points", pairs}, {"init", "20,0 0,0 10,0"}});
  reader.settle();
  CHECK(reader.track().colours.of(0) == 0);
}

TEST_CASE("a slow fit marks the earlier result, drops another algorithm's, and can be stopped") {
  Bench bench;
  bench.set({{"n-samples", "30"}});
  const auto wait = [&] {
    for (int poll = 0; poll < 2; ++poll) bench.send(), bench.now += 1;
  };
  bench.attributes.apply({{"k", "4"}});
  CHECK_FALSE(bench.track().overdue());
  wait();
  CHECK(bench.track().overdue());
  CHECK(count(bench.track().shot.frame.marks.centres) == 3);
  bench.attributes.apply({{"algorithm", "hdbscan"}, {"k", {}}});
  wait();
  CHECK(bench.track().shot.frame.marks.centres.empty());
  CHECK(bench.track().shot.frame.figures.empty());

  bench.track().stop();
  bench.send();
  CHECK_FALSE(bench.session->busy());
  CHECK(bench.workspace.settled());
  bench.track().restart();
  bench.settle();
  CHECK(bench.track().problem.empty());
  CHECK(count(bench.labels()) == 30);
}

TEST_CASE("an author's attribute moves its control, and leaves a reader's other edits") {
  Bench bench;
  bench.set({{"n-samples", "30"}, {"k", "4"}});
  bench.edit([](Scene& scene) { scene.swap_in(scene.models[0], "agglomerative"), scene.seed = 5; });
  bench.set({{"k", "2"}});
  CHECK(bench.track().outcome.parameters["n_clusters"] == Value(2));
  bench.set({{"k", "many"}});
  CHECK(bench.workspace.complaints.contains("k"));
  CHECK(bench.track().outcome.parameters["n_clusters"] == Value(2));
  bench.set({{"algorithm", "kmeans"}, {"init", "0,0 1,1 2,2"}});
  CHECK(bench.track().outcome.parameters["n_clusters"] == Value(3));
  bench.set({{"k", "5"}});
  CHECK(bench.workspace.complaints.empty());
  CHECK(bench.track().outcome.parameters["n_clusters"] == Value(5));
  CHECK(bench.workspace.scene().seed == 5);
}

TEST_CASE("a press takes the point under a start, and nothing that is not drawn") {
  for (const char* show : {"all", "regions"}) {
    Bench bench;
    bench.set({{"points", "0,0 0,1 10,0 10,1"}, {"init", "0,0 5,3"}, {"show", show}});
    PlotEditor editor(bench.workspace);
    editor.camera.resize({0, 0, 600, 400});
    editor.camera.fit(bench.workspace.table(), {});
    const auto drag = [&](Place from) {
      const Pixel at = editor.camera.to_screen(from);
      editor.press(kMoveTool, at, 9);
      editor.drag({at.x + 50, at.y}, 0);
      editor.release();
    };
    drag({0, 0});
    CHECK(bench.workspace.table().place(0, {}).x > 0.5);
    CHECK(placed_starts(bench.workspace, 0)(0, 0) == 0);
    drag({5, 3});
    CHECK((placed_starts(bench.workspace, 0)(1, 0) > 5) == (show == std::string("all")));
  }
}

}  // namespace
}  // namespace cp
