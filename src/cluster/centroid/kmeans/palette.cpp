#include "cluster/centroid/kmeans/palette.hpp"

#include <unordered_map>
#include <utility>

#include "cluster/centroid/kmeans/kmeans.hpp"

namespace cp::inline cluster {

PalettePicture with_palette(std::span<const int> pixels, int size) {
  PalettePicture picture;
  std::vector<int>& colours = picture.palette;
  KMeansOptions options{.n_clusters = size, .max_iter = 5};
  std::unordered_map<int, int> known;
  int place = 0;
  for (const int pixel : pixels) {
    const int colour = pixel & 0xFFFFFF;
    if (colours.empty() || colours[place] != colour) {
      place = known.try_emplace(colour, count(colours)).first->second;
      if (place == count(colours)) {
        colours.push_back(colour);
        options.weights.push_back(0);
      }
    }
    ++options.weights[place];
    picture.places.push_back(place);
  }
  if (count(colours) <= size) return picture;

  Matrix levels(count(colours), 3);
  for (int i = 0; i < levels.rows; ++i) {
    for (int j = 0; j < 3; ++j) levels(i, j) = (colours[i] >> (8 * j)) & 0xFF;
  }
  RandomState random(0);
  KMeansResult groups;
  kmeans(levels, options, random, groups).finish();
  std::vector<int> palette(size);
  std::vector<double> most(size);
  for (int i = 0; i < levels.rows; ++i) {
    const int group = groups.labels[i];
    if (options.weights[i] <= most[group]) continue;
    most[group] = options.weights[i];
    palette[group] = colours[i];
  }
  for (int& each : picture.places) each = groups.labels[each];
  picture.palette = std::move(palette);
  return picture;
}

}  // namespace cp::inline cluster
