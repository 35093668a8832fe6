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

/// The option that decides the number of colours, without its prefix: "k" or "bandwidth".
std::string photo_size_option(const UiCatalogue& catalogue, const Scene& scene);

/// What the browser made of the `photo` attribute.
struct Photo {
  Value source;
  /// The whole picture as a strip (core/pixels.hpp), with the `full_width` and `full_height` that
  /// it downloads at. It has no pixels if it could not be read.
  Record strip;
  /// The rows of the latest fit, and the `photo-position` that they have.
  TablePtr sample;
  double position = 0;

  /// The Scene that is fitted in place of this one. It is pending until its picture is decoded.
  Scene stand_in(const UiCatalogue& catalogue, const Scene& scene);
};

}  // namespace cp::inline features
