#include <cmath>
#include <numeric>

#include "data/declarations.hpp"
#include "declaration/arguments.hpp"

namespace cp::inline data {
namespace {

Parameter shuffle_parameter() {
  return {.name = "shuffle", .types = takes::flag, .initial = true};
}

// The size of each group: `n_samples` split evenly, or the list that it is.
std::vector<int> group_sizes(const Record& arguments, int groups, int columns) {
  const Value& given = arguments["n_samples"];
  if (given.is_number()) {
    require_generable("n_samples", given.number(), columns);
    return equal_sizes(given.integer(), groups);
  }
  require_shape(arguments, "n_samples", {groups});
  const std::vector<double>& sizes = given.reals();
  for (const double size : sizes) {
    if (size == std::floor(size)) continue;
    throw Error(Error::kInvalidParameter, {"data.error.fraction", {{"value", size}}});
  }
  require_generable("n_samples", std::accumulate(sizes.begin(), sizes.end(), 0.), columns);
  return {sizes.begin(), sizes.end()};
}

Matrix blob_centres(const Record& arguments, RandomState& random) {
  const Value& given = arguments["centers"];
  const Value& sizes = arguments["n_samples"];
  if (given.is_array()) return given.matrix();
  const double usual = sizes.is_array() ? count(sizes.reals()) : 3;
  const double centres = given.is_none() ? usual : given.number();
  if (centres < 1) {
    const char* name = given.is_none() ? "n_samples" : "centers";
    throw Error(Error::kInvalidParameter,
                {"blobs.error.no_centres", {{"name", name}, {"value", centres}}});
  }
  require_generable("centers", centres, arguments["n_features"].number());
  require_shape(arguments, "center_box", {2});
  const std::vector<double>& box = arguments["center_box"].reals();
  Matrix drawn(static_cast<int>(centres), arguments["n_features"].integer());
  for (double& x : drawn.data) x = random.uniform(box[0], box[1]);
  return drawn;
}

std::vector<double> blob_deviations(const Record& arguments, int centres) {
  const Value& given = arguments["cluster_std"];
  if (given.is_number()) return std::vector<double>(centres, given.number());
  require_shape(arguments, "cluster_std", {centres});
  return given.reals();
}

Value make_blobs(const Record& arguments) {
  RandomState random = random_state(arguments);
  Blobs blobs{blob_centres(arguments, random)};
  blobs.sizes = group_sizes(arguments, blobs.centres.rows, blobs.centres.cols);
  blobs.deviations = blob_deviations(arguments, blobs.centres.rows);
  Dataset data = draw_blobs(blobs, random);
  if (arguments["shuffle"].flag()) shuffle_rows(data, random);
  Record result = to_record(std::move(data));
  if (arguments["return_centers"].flag()) result.set("centers", std::move(blobs.centres));
  return result;
}

// Of an odd number of points, the second curve gets the extra one.
std::vector<int> curve_sizes(const Record& arguments) {
  std::vector<int> sizes = group_sizes(arguments, 2, 2);
  if (arguments["n_samples"].is_number()) std::swap(sizes[0], sizes[1]);
  return sizes;
}

Value scatter(Dataset curves, const Record& arguments) {
  RandomState random = random_state(arguments);
  if (arguments["shuffle"].flag()) shuffle_rows(curves, random);
  if (!arguments["noise"].is_none()) add_noise(curves, arguments["noise"].number(), random);
  return to_record(std::move(curves));
}

Value make_moons(const Record& arguments) {
  const std::vector<int> sizes = curve_sizes(arguments);
  return scatter(trace_moons(sizes[0], sizes[1]), arguments);
}

Value make_circles(const Record& arguments) {
  const std::vector<int> sizes = curve_sizes(arguments);
  return scatter(trace_circles(sizes[0], sizes[1], arguments["factor"].number()), arguments);
}

}  // namespace

Function blobs_declaration() {
  Function blobs = generator(
      {"blobs",
       "make_blobs",
       {n_samples_parameter(takes::vector),
        {.name = "n_features", .types = takes::integer, .initial = 2, .range = at_least(1)},
        {.name = "centers",
         .types = takes::integer | takes::matrix | takes::none,
         .control = {.place = Control::Place::main, .low = 1, .high = 12},
         .playground = 3},
        {.name = "cluster_std",
         .types = takes::real | takes::vector,
         .initial = 1,
         .range = kDeviations,
         .control = {.place = Control::Place::main, .low = 0.05, .high = 3},
         .playground = 0.5},
        {.name = "center_box", .types = takes::vector, .initial = std::vector<double>{-10, 10}},
        shuffle_parameter(),
        random_state_parameter(),
        {.name = "return_centers", .types = takes::flag, .initial = false}}},
      make_blobs);
  blobs.returns = "{ X: Tensor; y: Int32Array; centers?: Tensor }";
  return blobs;
}

Function moons_declaration() {
  return generator({"moons",
                    "make_moons",
                    {n_samples_parameter(takes::vector), shuffle_parameter(),
                     noise_parameter({}, 0.06, 0.3), random_state_parameter()}},
                   make_moons);
}

Function circles_declaration() {
  return generator({"circles",
                    "make_circles",
                    {n_samples_parameter(takes::vector),
                     shuffle_parameter(),
                     noise_parameter({}, 0.04, 0.3),
                     random_state_parameter(),
                     {.name = "factor",
                      .types = takes::real,
                      .initial = 0.8,
                      .range = {0, 1, false, true},
                      .control = {.place = Control::Place::more, .low = 0.05, .high = 0.95},
                      .playground = 0.5}}},
                   make_circles);
}

}  // namespace cp::inline data
