#include <cmath>
#include <numeric>

#include "data/declarations.hpp"

namespace cp::inline data {
namespace {

struct Settings {
  int n_features = 0;
  Value centers;
  Value cluster_std;
  Value center_box;
  bool shuffle = false;
  bool return_centers = false;
  double factor = 0;
};

Parameter shuffle_parameter() {
  return parameter("shuffle", &Settings::shuffle, {.initial = true});
}

// The size of each group: `n_samples` split evenly, or the list that it is.
std::vector<int> group_sizes(const Arguments& arguments, int groups, int columns) {
  const Value& given = arguments.read<Sampling>().n_samples;
  if (given.is_number()) {
    return equal_sizes(rows_to_generate(arguments, columns), groups);
  }
  require_shape("n_samples", given, {groups});
  const std::vector<double>& sizes = given.reals();
  for (const double size : sizes) {
    if (size == std::floor(size)) continue;
    throw Error(Error::kInvalidParameter, {"data.error.fraction", {{"value", size}}});
  }
  require_generable("n_samples", std::accumulate(sizes.begin(), sizes.end(), 0.), columns);
  return {sizes.begin(), sizes.end()};
}

Matrix blob_centres(const Arguments& arguments, RandomState& random) {
  const auto settings = arguments.read<Settings>();
  const Value& given = settings.centers;
  const Value& sizes = arguments.read<Sampling>().n_samples;
  if (given.is_array()) return given.matrix();
  const double usual = sizes.is_array() ? count(sizes.reals()) : 3;
  const double centres = given.is_none() ? usual : given.number();
  if (centres < 1) {
    const char* name = given.is_none() ? "n_samples" : "centers";
    throw Error(Error::kInvalidParameter,
                {"blobs.error.no_centres", {{"name", name}, {"value", centres}}});
  }
  require_generable("centers", centres, settings.n_features);
  require_shape("center_box", settings.center_box, {2});
  const std::vector<double>& box = settings.center_box.reals();
  Matrix drawn(static_cast<int>(centres), settings.n_features);
  for (double& x : drawn.data) x = random.uniform(box[0], box[1]);
  return drawn;
}

std::vector<double> blob_deviations(const Arguments& arguments, int centres) {
  const Value& given = arguments.read<Settings>().cluster_std;
  if (given.is_number()) return std::vector<double>(centres, given.number());
  require_shape("cluster_std", given, {centres});
  return given.reals();
}

Value make_blobs(const Arguments& arguments) {
  const auto settings = arguments.read<Settings>();
  RandomState random = random_state(arguments);
  Blobs blobs{blob_centres(arguments, random)};
  blobs.sizes = group_sizes(arguments, blobs.centres.rows, blobs.centres.cols);
  blobs.deviations = blob_deviations(arguments, blobs.centres.rows);
  Dataset data = draw_blobs(blobs, random);
  if (settings.shuffle) shuffle_rows(data, random);
  Record result = to_record(std::move(data));
  if (settings.return_centers) result.set("centers", std::move(blobs.centres));
  return result;
}

// Of an odd number of points, the second curve gets the extra one.
std::vector<int> curve_sizes(const Arguments& arguments) {
  std::vector<int> sizes = group_sizes(arguments, 2, 2);
  if (arguments.read<Sampling>().n_samples.is_number()) std::swap(sizes[0], sizes[1]);
  return sizes;
}

Value scatter(Dataset curves, const Arguments& arguments) {
  const auto sampling = arguments.read<Sampling>();
  RandomState random = random_state(arguments);
  if (arguments.read<Settings>().shuffle) shuffle_rows(curves, random);
  if (sampling.noise) add_noise(curves, *sampling.noise, random);
  return to_record(std::move(curves));
}

Value make_moons(const Arguments& arguments) {
  const std::vector<int> sizes = curve_sizes(arguments);
  return scatter(trace_moons(sizes[0], sizes[1]), arguments);
}

Value make_circles(const Arguments& arguments) {
  const std::vector<int> sizes = curve_sizes(arguments);
  return scatter(trace_circles(sizes[0], sizes[1], arguments.read<Settings>().factor), arguments);
}

}  // namespace

Function declare_blobs() {
  Function blobs = generator(
      {"blobs",
       "make_blobs",
       {n_samples_parameter(takes::vector),
        parameter("n_features", &Settings::n_features, {.initial = 2, .range = at_least(1)}),
        parameter("centers", &Settings::centers,
                  {.types = takes::integer | takes::matrix | takes::none,
                   .control = {.place = Control::Place::main, .low = 1, .high = 12},
                   .playground = 3}),
        parameter("cluster_std", &Settings::cluster_std,
                  {.types = takes::real | takes::vector,
                   .initial = 1,
                   .range = kDeviations,
                   .control = {.place = Control::Place::main, .low = 0.05, .high = 3},
                   .playground = 0.5}),
        parameter("center_box", &Settings::center_box,
                  {.types = takes::vector, .initial = std::vector<double>{-10, 10}}),
        shuffle_parameter(), random_state_parameter(),
        parameter("return_centers", &Settings::return_centers, {.initial = false})}},
      make_blobs, "datasets");
  blobs.returns = "{ X: Tensor; y: Int32Array; centers?: Tensor }";
  return blobs;
}

Function declare_moons() {
  return generator({"moons",
                    "make_moons",
                    {n_samples_parameter(takes::vector), shuffle_parameter(),
                     noise_parameter({}, 0.06, 0.3), random_state_parameter()}},
                   make_moons, "datasets");
}

Function declare_circles() {
  return generator(
      {"circles",
       "make_circles",
       {n_samples_parameter(takes::vector), shuffle_parameter(), noise_parameter({}, 0.04, 0.3),
        random_state_parameter(),
        parameter("factor", &Settings::factor,
                  {.initial = 0.8,
                   .range = {0, 1, false, true},
                   .control = {.place = Control::Place::more, .low = 0.05, .high = 0.95},
                   .playground = 0.5})}},
      make_circles, "datasets");
}

}  // namespace cp::inline data
