#include "features/photo/photo_state.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "app/attributes/value_text.hpp"
#include "core/pixels.hpp"

namespace cp::inline features {
namespace {

constexpr const char* kBuiltIn = "palace";
constexpr int kMostFitted = 10'000;
constexpr int kMostColours = 256;

/// Steps of the golden ratio spread evenly, and fall in with no pattern of the picture.
std::vector<int> sample_pixels(const std::vector<int>& pixels) {
  std::vector<int> visible;
  for (int place = 0; place < count(pixels); ++place) {
    if (alpha_of(pixels[place]) > 0) visible.push_back(place);
  }
  if (count(visible) <= kMostFitted) return visible;
  std::vector<int> places(kMostFitted);
  for (int i = 0; i < kMostFitted; ++i)
    places[i] = visible[static_cast<int>(std::fmod(i * std::numbers::phi, 1) * count(visible))];
  return places;
}

void read_picture(const Change& change) {
  if (change.value.is_text()) return void(change.read({.choices = {kBuiltIn}}));
  const Record& file = change.value.record();
  change.scene.extras.set(change.name,
                          Record{{"name", file["name"].text()}, {"data", file["data"].text()}});
}

void read_option(const Change& change) {
  change.scene.extras.set(change.name,
                          change.read(photo_parameter(change.grammar.catalogue, change.name)));
}

constexpr const char* kNames[] = {"photo", "photo-algorithm", "photo-k", "photo-bandwidth",
                                  "photo-position"};

/// A link from another mode does not give the picture away.
template <int Index>
constexpr Setting kSetting{
    kNames[Index], Phase::model, Index == 0 ? read_picture : read_option, [](const Written& from) {
      const Value value = (from.handed_out() ? photo_settings(from.grammar.catalogue, from.scene)
                                             : from.scene.extras)[kNames[Index]];
      return value.is_number() ? value_text(value) : value;
    }};

constexpr Setting kSettings[] = {kSetting<0>, kSetting<1>, kSetting<2>, kSetting<3>, kSetting<4>};

}  // namespace

std::span<const Setting> photo_attributes() {
  return kSettings;
}

Parameter photo_parameter(const UiCatalogue& catalogue, std::string_view name) {
  Parameter parameter{std::string(name), takes::real, 0, between(0, 10)};
  parameter.control.high = 2;
  if (name == "photo-algorithm") {
    parameter.types = 0;
    for (const Spec& spec : catalogue.algorithms) {
      if (!spec.photo_size.empty()) parameter.choices.push_back(spec.id);
    }
  } else if (name == "photo-k") {
    parameter.types = takes::integer;
    parameter.range = between(1, kMostColours);
    parameter.control.low = 1;
    parameter.control.high = 32;
  } else if (name == "photo-bandwidth") {
    parameter.range = between(2, 1000);
    parameter.control.low = 10;
    parameter.control.high = 120;
  }
  return parameter;
}

Record photo_settings(const UiCatalogue& catalogue, const Scene& scene) {
  if (!in_photo(scene)) return {};
  Record settings{{"photo", kBuiltIn},
                  {"photo-algorithm", Scene{}.models[0].id},
                  {"photo-k", 8},
                  {"photo-bandwidth", 30},
                  {"photo-position", 0}};
  // Until they are chosen here, the algorithm and k are those that were chosen for the points.
  const Stage& model = scene.models[0];
  if (const Spec& spec = *find_spec(catalogue.algorithms, model.id); !spec.photo_size.empty()) {
    settings.set("photo-algorithm", model.id);
    const Value& size = model.chosen[spec.photo_size];
    if (spec.count_parameter() != nullptr && size.is_number())
      settings.set("photo-k", std::min(size.integer(), kMostColours));
  }
  for (const char* name : kNames) {
    if (scene.extras.has(name)) settings.set(name, scene.extras[name]);
  }
  return settings;
}

PhotoOptions photo_options(const UiCatalogue& catalogue, const Scene& scene) {
  return from_record<PhotoOptions>(photo_settings(catalogue, scene));
}

std::string photo_size_option(const UiCatalogue& catalogue, const Scene& scene) {
  const Spec& spec = *find_spec(catalogue.algorithms, photo_options(catalogue, scene).algorithm);
  return spec.count_parameter() != nullptr ? "k" : "bandwidth";
}

Scene Photo::stand_in(const UiCatalogue& catalogue, const Scene& scene) {
  const PhotoOptions options = photo_options(catalogue, scene);
  Scene fitted{.seed = scene.seed};
  if (options.photo != source) {
    fitted.data.state = Data::State::pending;
    return fitted;
  }
  if (!sample || position != options.position) {
    position = options.position;
    Matrix X(0, 3);
    if (!strip.pixels.is_none())
      X = pixel_rows(to_record(strip), sample_pixels(strip.pixels.integers()), position);
    sample = make_table(std::make_shared<Matrix>(std::move(X)));
  }
  fitted.set_points(sample);
  const Spec& spec = *find_spec(catalogue.algorithms, options.algorithm);
  const int k = std::min(options.k, sample->rows());
  fitted.models[0] = {spec.id, spec.photo_parameters};
  fitted.models[0].chosen.set(spec.photo_size,
                              spec.count_parameter() != nullptr ? k : options.bandwidth);
  return fitted;
}

}  // namespace cp::inline features
