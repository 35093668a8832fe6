// Every pair of source, mode, pipeline, presentation and order of setting gives the scene that the
// same attributes give when they are written out in full, and keeps it.
#include <array>
#include <cmath>
#include <set>

#include "app/attributes/table_settings.hpp"
#include "bench.hpp"
#include "core/random.hpp"

namespace cp {
namespace {

Matrix rows() {
  Matrix X(10, 3);
  RandomState random(3);
  for (double& x : X.data) x = std::round(random.uniform(0, 100));
  return X;
}

enum Source : std::uint8_t { kGenerated, kPoints, kSrc, kFile, kLink, kSources };
enum Order : std::uint8_t { kAtOnce, kForwards, kBackwards, kShuffled, kOrders };

const std::vector<Record>& modes() {
  static const std::vector<Record> all{
      {{"algorithm", "agglomerative"}, {"k", "4"}, {"linkage", "single"}},
      {{"algorithm", "dbscan"}, {"min-samples", "2"}, {"compare", "eps=0.5; eps=30; kmeans k=2"}},
      {{"mode", "compare"}, {"k", "2"}},
      {{"mode", "overview"}},
      {{"mode", "photo"}, {"photo-k", "4"}},
      {{"algorithm", "one-class-svm"}, {"one-class-svm-nu", "0.3"}, {"novelty", ""}}};
  return all;
}

const std::vector<Record>& pipelines() {
  static const std::vector<Record> all{
      {},
      {{"scale", "standard"}, {"x", "2"}, {"y", "0"}},
      {{"reduce", "pca"}, {"reduce-n-components", "2"}, {"cluster-on", "reduced"}},
      {{"reduce", "pca"}, {"steps-of", "reduce"}, {"scale", "none"}},
      {{"view", "3d"}, {"turn", "10 20"}, {"random-state", "7"}}};
  return all;
}

const std::vector<Record>& presentations() {
  static const std::vector<Record> all{
      {{"start-step", "1"}},
      {{"autoplay", ""}, {"speed", "2"}},
      {{"selected", "B 4"}},
      {{"show", "regions"}, {"colour-by", "label"}},
      {{"panels", "all"}, {"open", "scores"}, {"panel-options", "elbow.max-k=5"}},
      {{"controls", "k"}, {"readonly", ""}, {"theme", "dark"}},
      {{"cluster-colours", "1 0"}}};
  return all;
}

using Case = std::array<int, 5>;

/// Random cases, each kept if it has enough pairs that are new, until there are no others.
std::vector<Case> covering_cases() {
  const Case sizes{kSources, count(modes()), count(pipelines()), count(presentations()), kOrders};
  int pairs = 0;
  for (int a = 0; a < 5; ++a) {
    for (int b = 0; b < a; ++b) pairs += sizes[a] * sizes[b];
  }
  RandomState random(13);
  std::set<std::array<int, 4>> seen;
  std::vector<Case> cases;
  for (int trial = 0; count(seen) < pairs; ++trial) {
    Case next;
    for (int a = 0; a < 5; ++a) next[a] = static_cast<int>(random.randint(sizes[a]));
    std::set<std::array<int, 4>> fresh;
    for (int a = 0; a < 5; ++a) {
      for (int b = 0; b < a; ++b) {
        if (!seen.contains({a, next[a], b, next[b]})) fresh.insert({a, next[a], b, next[b]});
      }
    }
    if (count(fresh) < std::max(8 - trial / 100, 1)) continue;
    seen.merge(fresh);
    cases.push_back(next);
  }
  return cases;
}

struct Page : Bench {
  /// Has `src` arrive, if it is asked for.
  void load() {
    attributes.fetch();
    if (workspace.scene().data.state == Data::State::pending)
      attributes.receive_file(imported(rows(), {"a", "b", "c"}));
    settle();
  }

  /// The attributes and the result, as one text to compare. A file's cells do not count.
  std::string state(Detail detail, std::initializer_list<const char*> ignored = {}) {
    Record written = attributes.write(detail);
    written.erase("table");
    for (const char* name : ignored) written.erase(name);
    std::string text;
    for (const auto& [name, value] : written) {
      text += ' ' + name + '=';
      for (const std::string& word : words_of(value)) text += word + ',';
    }
    for (const int label : track().labels.integers()) text += std::to_string(label) + ',';
    return text;
  }
};

TEST_CASE(
    "pairs: the scene is the one written out in full, also after a reload, Undo, Reset and a "
    "link") {
  RandomState random(5);
  for (const Case& each : covering_cases()) {
    const int source = each[0];
    const int order = each[4];
    INFO(source, " ", each[1], " ", each[2], " ", each[3], " ", order);
    Record settings = modes()[each[1]];
    settings.merge(pipelines()[each[2]]);
    settings.merge(presentations()[each[3]]);
    const Record points =
        source == kGenerated
            ? Record{{"data", "blobs"}, {"n-samples", "10"}, {"data-n-features", "3"}}
            : Record{{"points", rows()}, {"columns", "a b c"}};
    Record in_full = points;
    in_full.merge(settings);
    Page expected;
    expected.set(in_full);
    REQUIRE(expected.workspace.complaints.empty());
    REQUIRE(expected.track().problem.empty());

    // A file is opened by the user and a link by the page, before any attribute is set.
    Page page;
    Record given = source == kSrc ? Record{{"src", "rows.csv"}} : source < kSrc ? points : Record{};
    given.merge(settings);
    page.set({});
    if (source == kFile)
      page.edit(
          [](Scene& scene) { scene.set_points(table_of_file(imported(rows(), {"a", "b", "c"}))); });
    if (source == kLink) {
      Page sender;
      sender.set(points);
      page.attributes.replace(sender.attributes.write(Detail::exact));
    }
    std::vector<Field> fields(given.begin(), given.end());
    if (order == kBackwards) std::ranges::reverse(fields);
    for (int i = count(fields) - 1; order == kShuffled && i > 0; --i)
      std::swap(fields[i], fields[random.randint(i + 1)]);
    if (order == kAtOnce) page.attributes.apply(given);
    for (int i = 0; order != kAtOnce && i < count(fields); ++i) page.attributes.apply({fields[i]});
    page.load();
    CHECK(page.workspace.complaints.empty());
    CHECK(page.workspace.timeline.playing() == expected.workspace.timeline.playing());
    // Unless they are named, colours follow the way that the scene was reached.
    const char* colours = settings.has("cluster-colours") ? "" : "cluster-colours";
    CHECK(page.state(Detail::exact, {colours}) == expected.state(Detail::exact, {colours}));

    Page reloaded;
    reloaded.attributes.replace(page.attributes.authored());
    reloaded.attributes.restore(page.attributes.write(Detail::exact));
    reloaded.settle();
    CHECK(reloaded.state(Detail::exact) == page.state(Detail::exact));

    Page linked;
    linked.set(page.attributes.write(Detail::pinned));
    CHECK(linked.state(Detail::pinned) == page.state(Detail::pinned));

    page.edit([](Scene& scene) { scene.set_generator("iris"); });
    page.workspace.undo();
    page.load();
    CHECK(page.state(Detail::exact, {"cluster-colours", "start-step"}) ==
          expected.state(Detail::exact, {"cluster-colours", "start-step"}));

    if (source == kFile) continue;
    page.edit([](Scene& scene) { scene.keep_rows(std::vector{0, 2, 3, 5, 6, 7}); });
    CHECK(page.attributes.edited());
    page.attributes.reset();
    page.load();
    CHECK_FALSE(page.attributes.edited());
    CHECK(page.state(Detail::exact) == expected.state(Detail::exact));
  }
}

}  // namespace
}  // namespace cp
