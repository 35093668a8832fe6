#pragma once

#include "app/attributes/setting.hpp"

// In Photo mode the first track fits a sample of a picture's pixels, and the Scene's points and
// models wait as they are.
namespace cp::inline features {

inline bool in_photo(const Scene& scene) {
  return scene.mode == "photo";
}

/// The attributes `photo-algorithm`, `photo-k`, `photo-bandwidth` and `photo-position`.
Parameter photo_parameter(const UiCatalogue& catalogue, std::string_view name);
std::span<const Setting> photo_attributes();

/// Those four as they are in force, and `photo`: the id of the built-in picture, or a file's `name`
/// and the `data` of its reduced copy. Empty in other modes.
Record photo_settings(const UiCatalogue& catalogue, const Scene& scene);

/// The same by their members.
struct PhotoOptions {
  Value photo;
  std::string algorithm;
  int k = 0;
  double bandwidth = 0;
  double position = 0;

  static constexpr std::string_view kKeys =
      "photo, photo-algorithm, photo-k, photo-bandwidth, photo-position";
  auto fields() { return std::tie(photo, algorithm, k, bandwidth, position); }
};
PhotoOptions photo_options(const UiCatalogue& catalogue, const Scene& scene);

/// The option that decides the number of colours, without its prefix: "k" or "bandwidth".
std::string photo_size_option(const UiCatalogue& catalogue, const Scene& scene);

/// Whole lines of a picture (core/pixels.hpp), with the size that the picture downloads at.
struct Strip {
  Value pixels;
  int top = 0;
  int width = 0;
  int height = 0;
  int full_width = 0;
  int full_height = 0;
  CP_RECORD(pixels, top, width, height, full_width, full_height)
};

/// What the browser made of the `photo` attribute.
struct Photo {
  Value source;
  /// All of it. It has no pixels if it could not be read.
  Strip strip;
  /// The rows of the latest fit, and the `photo-position` that they have.
  TablePtr sample;
  double position = 0;

  /// The Scene that is fitted in place of this one. It is pending until its picture is decoded.
  Scene stand_in(const UiCatalogue& catalogue, const Scene& scene);
};

}  // namespace cp::inline features
