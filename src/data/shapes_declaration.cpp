#include "data/declarations.hpp"
#include "data/shapes.hpp"

namespace cp::inline data {
namespace {

struct Settings {
  double spread = 0;
  int n_arms = 0;
};

Parameter spread_parameter() {
  return parameter("spread", &Settings::spread,
                   {.initial = 1,
                    .range = kDeviations,
                    .control = {.place = Control::Place::main, .low = 0.1, .high = 3}});
}

template <Dataset (*draw)(int, double, RandomState&)>
Value make_spread_blobs(const Arguments& arguments) {
  RandomState random = random_state(arguments);
  return to_record(draw(rows_to_generate(arguments, 2), arguments.read<Settings>().spread, random));
}

Value make_shoppers(const Arguments& arguments) {
  Record shoppers = make_spread_blobs<draw_shoppers>(arguments).record();
  shoppers.set("feature_names", Value::List{"visits_a_month", "spend_per_visit"});
  return shoppers;
}

Value make_spirals(const Arguments& arguments) {
  RandomState random = random_state(arguments);
  return to_record(draw_spirals(rows_to_generate(arguments, 2), arguments.read<Settings>().n_arms,
                                arguments.read<Sampling>().noise.value_or(0), random));
}

Value make_smiley(const Arguments& arguments) {
  RandomState random = random_state(arguments);
  return to_record(draw_smiley(rows_to_generate(arguments, 2),
                               arguments.read<Sampling>().noise.value_or(0), random));
}

Value make_uniform(const Arguments& arguments) {
  RandomState random = random_state(arguments);
  return to_record(draw_uniform(rows_to_generate(arguments, 2), random));
}

}  // namespace

Function declare_shoppers() {
  Parameter n_samples = n_samples_parameter();
  n_samples.playground = 180;
  Function shoppers = generator(
      {"shoppers", "make_shoppers", {n_samples, spread_parameter(), random_state_parameter()}},
      make_shoppers);
  shoppers.returns = "{ X: Tensor; y: Int32Array; feature_names: string[] }";
  return shoppers;
}

Function declare_five_blobs() {
  // The defaults give the very points of the book.
  Parameter n_samples = n_samples_parameter();
  n_samples.initial = n_samples.playground = 2000;
  Parameter seed = random_state_parameter();
  seed.initial = seed.playground = 7;
  return generator({"five-blobs", "make_five_blobs", {n_samples, spread_parameter(), seed}},
                   make_spread_blobs<draw_five_blobs>);
}

Function declare_stretched() {
  return generator({"stretched",
                    "make_stretched",
                    {n_samples_parameter(), spread_parameter(), random_state_parameter()}},
                   make_spread_blobs<draw_stretched>);
}

Function declare_unequal() {
  return generator({"unequal",
                    "make_unequal",
                    {n_samples_parameter(), spread_parameter(), random_state_parameter()}},
                   make_spread_blobs<draw_unequal>);
}

Function declare_spirals() {
  return generator({"spirals",
                    "make_spirals",
                    {n_samples_parameter(), noise_parameter(0.02, 0.02, 0.15),
                     parameter("n_arms", &Settings::n_arms,
                               {.initial = 2,
                                .range = between(1, 100),
                                .control = {.place = Control::Place::more, .low = 1, .high = 5}}),
                     random_state_parameter()}},
                   make_spirals);
}

Function declare_smiley() {
  return generator(
      {"smiley",
       "make_smiley",
       {n_samples_parameter(), noise_parameter(0.03, 0.03, 0.15), random_state_parameter()}},
      make_smiley);
}

Function declare_uniform() {
  return generator({"uniform", "make_uniform", {n_samples_parameter(), random_state_parameter()}},
                   make_uniform);
}

}  // namespace cp::inline data
