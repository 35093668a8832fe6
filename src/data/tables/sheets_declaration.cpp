// Flat sheets bent in three dimensions. They draw from the random stream in scikit-learn's order.
#include <algorithm>
#include <cmath>
#include <numbers>
#include <tuple>

#include "data/declarations.hpp"
#include "declaration/declaration.hpp"

namespace cp::inline data {
namespace {

struct Settings {
  bool hole = false;
};

constexpr double kPi = std::numbers::pi;
constexpr double kLength = 3 * kPi;
constexpr int kBands = 8;

// Places on the unit square: row 0 goes along the sheet, and row 1 across it.
Matrix draw_places(const Arguments& arguments, RandomState& random) {
  Matrix places(2, rows_to_generate(arguments, 3));
  // With a hole, each point falls in one of the eight outer tiles of a 3 x 3 grid.
  std::vector<int> tiles(arguments.read<Settings>().hole ? places.cols : 0);
  for (int& tile : tiles) tile = static_cast<int>(random.randint(8));
  for (double& x : places.data) x = random.random_sample();
  for (int i = 0; i < count(tiles); ++i) {
    const int tile = tiles[i] < 4 ? tiles[i] : tiles[i] + 1;
    const int along = tile / 3;
    places(0, i) = (along + places(0, i)) / 3;
    places(1, i) = (tile % 3 + places(1, i)) / 3;
  }
  return places;
}

struct BentSheet {
  /// The position `t` of its near end.
  double start = 0;
  double width = 0;
  /// Its first and third coordinates at a position.
  std::pair<double, double> (*bend)(double t) = nullptr;
};

Value draw_sheet(const BentSheet& sheet, const Arguments& arguments) {
  RandomState random = random_state(arguments);
  const Matrix places = draw_places(arguments, random);
  const int n = places.cols;
  Dataset data{Matrix(n, 3), std::vector<int>(n)};
  std::vector<double> t(n);
  for (int i = 0; i < n; ++i) {
    t[i] = sheet.start + kLength * places(0, i);
    std::tie(data.X(i, 0), data.X(i, 2)) = sheet.bend(t[i]);
    data.X(i, 1) = sheet.width * places(1, i);
    data.y[i] = std::min(static_cast<int>(kBands * places(0, i)), kBands - 1);
  }
  const double noise = arguments.read<Sampling>().noise.value_or(0);
  for (int j = 0; j < 3 && noise > 0; ++j) {
    for (int i = 0; i < n; ++i) data.X(i, j) += noise * random.standard_normal();
  }
  Record result = to_record(std::move(data));
  result.set("t", std::move(t));
  return result;
}

Value make_swiss_roll(const Arguments& arguments) {
  const auto bend = [](double t) { return std::pair(t * std::cos(t), t * std::sin(t)); };
  return draw_sheet({kLength / 2, 21, bend}, arguments);
}

Value make_s_curve(const Arguments& arguments) {
  const auto bend = [](double t) {
    return std::pair(std::sin(t), std::copysign(1 - std::cos(t), -t));
  };
  return draw_sheet({-kLength / 2, 2, bend}, arguments);
}

Function sheet_generator(const char* id, const char* name, double most_noise,
                         Value (*call)(const Arguments& arguments)) {
  Parameter n_samples = n_samples_parameter();
  n_samples.playground = 1000;
  return {.spec = {id,
                   name,
                   {n_samples, noise_parameter(0, most_noise / 10, most_noise),
                    random_state_parameter()}},
          .returns = "{ X: Tensor; t: Float64Array; y: Int32Array }",
          .call = call,
          .sklearn = {.module = "datasets"}};
}

}  // namespace

Function declare_swiss_roll() {
  Function roll = sheet_generator("swiss-roll", "make_swiss_roll", 1, make_swiss_roll);
  roll.spec.parameters.push_back(parameter(
      "hole", &Settings::hole, {.initial = false, .control = {.place = Control::Place::more}}));
  return roll;
}

Function declare_s_curve() {
  return sheet_generator("s-curve", "make_s_curve", 0.2, make_s_curve);
}

}  // namespace cp::inline data
