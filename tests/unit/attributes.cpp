// Writing a Scene as attributes and reading it back, and reading anything at all.
#include <doctest/doctest.h>

#include <array>

#include "app/attributes/scene_attributes.hpp"
#include "app/attributes/value_text.hpp"
#include "core/random.hpp"
#include "core/text.hpp"
#include "engine/session.hpp"

namespace cp {
namespace {

const UiCatalogue& whole_offer() {
  static const UiCatalogue catalogue = ui_catalogue();
  return catalogue;
}

struct Element {
  Workspace workspace{whole_offer()};
  Grammar grammar{whole_offer(), {}};
  Attributes attributes{grammar, workspace};

  explicit Element(const Record& given) { attributes.replace(given); }
  Record written() const { return attributes.write(Detail::exact); }
};

bool same_fields(const Record& a, const Record& b) {
  Record merged = a;
  merged.merge(b);
  return merged == a && std::ranges::distance(a) == std::ranges::distance(b);
}

template <class Items>
const auto& one_of(RandomState& random, const Items& items) {
  return items[random.randint(count(items))];
}

std::string scribble(RandomState& random) {
  static constexpr std::array kPieces{
      "0",    "1",    "2",     "-1",   "0.5",  "1e308", "1e-320", "1e999", "4294967296", "nan",
      "inf",  "0x1p", "none",  "true", "auto", "all",   "dbscan", "moons", "random",     " ",
      " ",    ",",    ",",     "[",    "]",    "(",     ")",      ";",     "\"",         "\n",
      "1,2 ", "3,4 ", "[1,2]", "?",    "=",    ".",     "{name}", "군집",  "\xff",       "%s"};
  std::string text;
  for (auto left = static_cast<int>(random.randint(1 + random.randint(8))); left >= 0; --left)
    text += one_of(random, kPieces);
  return text;
}

std::vector<Spec> all_specs() {
  std::vector<Spec> specs = whole_offer().algorithms;
  specs.insert(specs.end(), whole_offer().datasets.begin(), whole_offer().datasets.end());
  return specs;
}

TEST_CASE("attributes: every default is written as text that reads back the same") {
  for (const Spec& spec : all_specs()) {
    for (const auto& [name, value] : playground_values(spec, {}, 7)) {
      INFO(spec.id, " ", name);
      CHECK(parse_value(*find_parameter(spec.parameters, name), value_text(value)) == value);
    }
  }
}

TEST_CASE("attributes: a Scene comes back with its points, names, classes and shelf") {
  const Record given{{"algorithm", "KMeans"},
                     {"points", "0.1,1e-300 0.30000000000000004,2 5,6"},
                     {"names", Value::List{"a, \"b\"", "", "군집"}},
                     {"labels", "10 ? 2"},
                     {"init", "0,0 5,5"},
                     {"kmeans-algorithm", "elkan"},
                     {"kmeans-random-state", "4"},
                     {"random_state", "9"},
                     {"dbscan-eps", "0.25"},
                     {"moons-noise", "0.2"},
                     {"show", ""},
                     {"start-step", "2"}};
  const Element first(given);
  const Element second(first.written());
  CHECK(second.workspace.complaints.empty());
  CHECK(same_fields(second.written(), first.written()));
  Scene scene = second.workspace.scene();
  CHECK(scene.table().X->data == std::vector{0.1, 1e-300, 0.1 + 0.2, 2.0, 5.0, 6.0});
  CHECK(scene.table().names == std::vector<std::string>{"a, \"b\"", "", "군집"});
  CHECK(scene.table().classes == std::vector{10, -1, 2});
  CHECK(scene.seed == 9);
  CHECK(scene.models[0].chosen["algorithm"].is("elkan"));
  CHECK(scene.models[0].chosen["random_state"] == Value(4));
  CHECK(scene.models[0].chosen["n_clusters"] == Value(2));
  CHECK(scene.stage("dbscan").chosen["eps"] == Value(0.25));
  CHECK(scene.stage("moons").chosen["noise"] == Value(0.2));
  CHECK(second.workspace.track().wanted_step() == 2);
}

TEST_CASE("attributes: reset takes back a reader's edits, and not the author's") {
  Element element({{"algorithm", "dbscan"}, {"points", "1,1 2,2"}});
  element.attributes.apply({{"data", "moons"}, {"eps", "0.3"}});
  CHECK_FALSE(element.attributes.edited());
  const Record authored = element.written();
  Scene scene = element.workspace.scene();
  scene.seed = 5;
  element.workspace.edit(scene);
  CHECK(element.attributes.edited());
  element.attributes.reset();
  CHECK(element.written() == authored);
  CHECK_FALSE(element.attributes.edited());
}

TEST_CASE("attributes: parse_value refuses any text, or reads a value that it can read again") {
  RandomState random(1);
  const std::vector<Spec> specs = all_specs();
  int accepted = 0;
  for (int trial = 0; trial < 6000; ++trial) {
    const Spec& spec = one_of(random, specs);
    if (spec.parameters.empty()) continue;
    const Parameter& parameter = one_of(random, spec.parameters);
    const std::string text = scribble(random);
    INFO(spec.id, " ", parameter.name, "=", text);
    Value value;
    try {
      value = parse_value(parameter, text);
    } catch (const Error&) {
      continue;
    }
    ++accepted;
    CHECK(parse_value(parameter, value_text(value)) == value);
  }
  CHECK(accepted > 200);
}

TEST_CASE("attributes: any attributes give a Scene that can be written and read again") {
  RandomState random(2);
  std::vector<std::string> names;
  for (const Spec& spec : all_specs()) {
    for (const Parameter& parameter : spec.parameters) names.push_back(parameter.name);
  }
  const std::vector<std::string> settings =
      split("points points names labels x y k controls show speed start-step autoplay theme", " ");
  const std::array<Value, 5> payloads{Matrix(2, 2, 1), std::vector<double>{}, Value::List{"a", 1},
                                      Record{{"a", 1}}, Value(std::vector<double>(8), {2, 2, 2})};
  for (int trial = 0; trial < 150; ++trial) {
    Record given{{"algorithm", one_of(random, whole_offer().algorithms).id},
                 {"data", one_of(random, whole_offer().datasets).id}};
    for (int i = 0; i < 12; ++i) {
      const std::string& name = one_of(random, i % 2 == 0 ? names : settings);
      given.set(name, random.random_sample() < 0.2 ? one_of(random, payloads) : scribble(random));
    }
    INFO(trial);
    // Points that cannot be read are a source that has failed, and are written as one.
    if (const Element failed(given); failed.workspace.scene().data.state == Data::State::failed) {
      CHECK(Element(failed.written()).workspace.scene().data.problem ==
            failed.workspace.scene().data.problem);
      given.erase("points");
    }
    const Element first(given);
    const Element second(first.written());
    for (const auto& complaint : second.workspace.complaints)
      FAIL_CHECK(complaint.first << ": " << complaint.second.key);
    CHECK(same_fields(second.written(), first.written()));
  }
}

}  // namespace
}  // namespace cp
