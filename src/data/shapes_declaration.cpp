#include "data/declarations.hpp"
#include "data/shapes.hpp"
#include "declaration/arguments.hpp"

namespace cp::inline data {
namespace {

Parameter spread_parameter() {
  return {.name = "spread",
          .types = takes::real,
          .initial = 1,
          .range = kDeviations,
          .control = {.place = Control::Place::main, .low = 0.1, .high = 3}};
}

int rows(const Record& arguments) {
  require_generable("n_samples", arguments["n_samples"].number(), 2);
  return arguments["n_samples"].integer();
}

template <Dataset (*draw)(int, double, RandomState&)>
Value make_spread_blobs(const Record& arguments) {
  RandomState random = random_state(arguments);
  return to_record(draw(rows(arguments), arguments["spread"].number(), random));
}

Value make_spirals(const Record& arguments) {
  RandomState random = random_state(arguments);
  return to_record(draw_spirals(rows(arguments), arguments["n_arms"].integer(),
                                arguments["noise"].number(), random));
}

Value make_smiley(const Record& arguments) {
  RandomState random = random_state(arguments);
  return to_record(draw_smiley(rows(arguments), arguments["noise"].number(), random));
}

Value make_uniform(const Record& arguments) {
  RandomState random = random_state(arguments);
  return to_record(draw_uniform(rows(arguments), random));
}

}  // namespace

Function five_blobs_declaration() {
  // The defaults give the very points of the book.
  Parameter n_samples = n_samples_parameter();
  n_samples.initial = n_samples.playground = 2000;
  Parameter seed = random_state_parameter();
  seed.initial = seed.playground = 7;
  return generator({"five-blobs", "make_five_blobs", {n_samples, spread_parameter(), seed}},
                   make_spread_blobs<draw_five_blobs>);
}

Function stretched_declaration() {
  return generator({"stretched",
                    "make_stretched",
                    {n_samples_parameter(), spread_parameter(), random_state_parameter()}},
                   make_spread_blobs<draw_stretched>);
}

Function unequal_declaration() {
  return generator({"unequal",
                    "make_unequal",
                    {n_samples_parameter(), spread_parameter(), random_state_parameter()}},
                   make_spread_blobs<draw_unequal>);
}

Function spirals_declaration() {
  return generator({"spirals",
                    "make_spirals",
                    {n_samples_parameter(),
                     noise_parameter(0.02, 0.02, 0.15),
                     {.name = "n_arms",
                      .types = takes::integer,
                      .initial = 2,
                      .range = between(1, 100),
                      .control = {.place = Control::Place::more, .low = 1, .high = 5}},
                     random_state_parameter()}},
                   make_spirals);
}

Function smiley_declaration() {
  return generator(
      {"smiley",
       "make_smiley",
       {n_samples_parameter(), noise_parameter(0.03, 0.03, 0.15), random_state_parameter()}},
      make_smiley);
}

Function uniform_declaration() {
  return generator({"uniform", "make_uniform", {n_samples_parameter(), random_state_parameter()}},
                   make_uniform);
}

}  // namespace cp::inline data
