#include "features/photo/photo_state.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "app/attributes/setting.hpp"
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
  const Value& value = change.value;
  if (value.is_none()) return change.scene.photo.erase(change.name);
  if (value.is_text()) {
    change.read({.choices = {kBuiltIn}});
    return change.scene.photo.erase(change.name);
  }
  const Record& file = value.record();
  change.scene.photo.set(change.name,
                         Record{{"name", file["name"].text()}, {"data", file["data"].text()}});
}

void read_option(const Change& change) {
  Record& photo = change.scene.photo;
  change.value.is_none() ? photo.erase(change.name)
                         : photo.set(change.name, change.read(photo_parameter(change.name)));
}

/// A link from another mode does not give the picture away.
Value written(const Written& from, const char* name) {
  const Value value =
      from.detail == Detail::exact ? from.scene.photo[name] : photo_settings(from.scene)[name];
  return value.is_number() ? value_text(value) : value;
}

constexpr auto kLate = Setting::When::after_parameters;

constexpr Setting kSettings[] = {
    {"photo", read_picture, [](const Written& w) { return written(w, "photo"); }, kLate},
    {"photo-algorithm", read_option, [](const Written& w) { return written(w, "photo-algorithm"); },
     kLate},
    {"photo-k", read_option, [](const Written& w) { return written(w, "photo-k"); }, kLate},
    {"photo-bandwidth", read_option, [](const Written& w) { return written(w, "photo-bandwidth"); },
     kLate},
    {"photo-position", read_option, [](const Written& w) { return written(w, "photo-position"); },
     kLate},
};

}  // namespace

Parameter photo_parameter(std::string_view name) {
  Parameter parameter{std::string(name), takes::real, 0, between(0, 10)};
  parameter.control.high = 2;
  if (name == "photo-algorithm") {
    parameter.types = 0;
    for (const char* id : kPhotoAlgorithms) parameter.choices.emplace_back(id);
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

Record photo_settings(const Scene& scene) {
  if (!in_photo(scene)) return {};
  Record settings{{"photo", kBuiltIn},
                  {"photo-algorithm", kPhotoAlgorithms[0]},
                  {"photo-k", 8},
                  {"photo-bandwidth", 30},
                  {"photo-position", 0}};
  // Until they are chosen here, the algorithm and k are those that were chosen for the points.
  const Stage& model = scene.models[0];
  if (std::ranges::count(kPhotoAlgorithms, model.id) > 0) {
    settings.set("photo-algorithm", model.id);
    for (const char* name : {"n_clusters", "n_components"}) {
      if (model.chosen[name].is_number())
        settings.set("photo-k", std::min(model.chosen[name].integer(), kMostColours));
    }
  }
  settings.merge(scene.photo);
  return settings;
}

std::string photo_size_option(const Scene& scene) {
  return photo_settings(scene)["photo-algorithm"].is("mean-shift") ? "bandwidth" : "k";
}

Scene Photo::stand_in(const Scene& scene) {
  const Record settings = photo_settings(scene);
  const double wanted = settings["photo-position"].number();
  if (!sample || position != wanted) {
    position = wanted;
    Matrix X(0, 3);
    if (strip.has("pixels"))
      X = pixel_rows(strip, sample_pixels(strip["pixels"].integers()), position);
    sample = make_table(std::make_shared<Matrix>(std::move(X)), {}, {});
  }
  Scene fitted;
  fitted.table = sample;
  fitted.source = {};
  Stage& model = fitted.models[0];
  model.id = settings["photo-algorithm"].text();
  const int k = std::min(settings["photo-k"].integer(), sample->rows());
  if (model.id == "mean-shift") {
    model.chosen = {{"bandwidth", settings["photo-bandwidth"]}, {"bin_seeding", true}};
  } else {
    // One start is enough for colours, and keeps up with the slider.
    model.chosen = {{model.id == "gaussian-mixture" ? "n_components" : "n_clusters", k},
                    {"n_init", 1}};
  }
  return fitted;
}

}  // namespace cp::inline features

std::span<const cp::Setting> cp::app::photo_attributes() {
  return kSettings;
}
