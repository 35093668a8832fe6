#pragma once

#include <cstdint>
#include <limits>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "core/value.hpp"

namespace cp {

inline constexpr double kInfinity = std::numeric_limits<double>::infinity();

/// The legal values of a number, or of each entry of an array. Infinity is legal only as the
/// `high` of a range that is not open there.
struct Range {
  double low = -kInfinity;
  double high = kInfinity;
  bool open_low = true;
  bool open_high = true;

  bool holds(double x) const {
    return (open_low ? x > low : x >= low) && (open_high ? x < high : x <= high);
  }
  auto fields() { return std::tie(low, high, open_low, open_high); }
};

constexpr Range at_least(double low) {
  return {low, kInfinity, false, true};
}
constexpr Range above(double low) {
  return {low, kInfinity, true, true};
}
constexpr Range between(double low, double high) {
  return {low, high, false, false};
}

/// How the playground offers a parameter: a slider for numbers, a menu for choices, a switch for
/// flags. Its help is the text `<id>.help.<name>`, or else the shared `help.<name>`.
struct Control {
  enum class Place : std::uint8_t { hidden, main, more, plot };
  /// What a slider's ends are multiples of. `span` is the longest side of the data's box.
  enum class Unit : std::uint8_t { one, span, squared_span, inverse_squared_span };
  Place place = Place::hidden;
  /// A slider's ends. Typing may go past them.
  double low = 0;
  double high = 0;
  bool logarithmic = false;
  Unit unit = Unit::one;
  /// Shown only while another parameter has a value, such as "metric=minkowski".
  std::string only_if;
  /// Setting this one sets the named one to none, as `distance_threshold` does `n_clusters`.
  std::string replaces;
  /// For rows that are placed on the plot: the parameter that holds their number.
  std::string counted_by;

  auto fields() {
    return std::tie(place, low, high, logarithmic, unit, only_if, replaces, counted_by);
  }
};

/// The types that a parameter accepts; combine them with `|`.
namespace takes {
inline constexpr unsigned none = 1;
inline constexpr unsigned flag = 2;
inline constexpr unsigned integer = 4;
inline constexpr unsigned real = 8;
inline constexpr unsigned vector = 16;
inline constexpr unsigned matrix = 32;
/// Three axes.
inline constexpr unsigned tensor = 64;
/// A vector of numbers or of strings; read it with `encode_labels`.
inline constexpr unsigned labels = 128;
}  // namespace takes

struct Parameter;

/// The member of a struct that a parameter's value goes into (declaration/binding.hpp makes these).
struct Binding {
  struct AnyStruct {};
  using Member = char AnyStruct::*;

  /// Stands for the struct's type; null if the parameter is not bound.
  const void* type = nullptr;
  Member member = nullptr;
  void (*write)(void* owner, const Parameter& parameter, const Value& value) = nullptr;
};

/// One argument of a constructor, method or function.
struct Parameter {
  std::string name;
  unsigned types = 0;
  /// The library's default, which is scikit-learn's. A parameter that has none, and does not take
  /// none, is required.
  Value initial;
  Range range;
  /// The strings that it accepts, whatever its types.
  std::vector<std::string> choices;
  Control control;
  /// The playground's default, if it differs.
  Value playground;
  /// Whether this is its owner's "k": the number of clusters, or of components.
  bool counts = false;
  /// Further strings that only the library takes, such as "precomputed".
  std::vector<std::string> library_choices;
  /// Only the engine has it.
  Binding binding;

  bool accepts(unsigned type) const { return (types & type) != 0; }
  bool required() const { return initial.is_none() && !accepts(takes::none); }
  auto fields() {
    return std::tie(name, types, initial, range, choices, control, playground, counts);
  }
};

using Parameters = std::vector<Parameter>;

/// Null if absent.
const Parameter* find_parameter(const Parameters& parameters, std::string_view name);

/// `X`: a matrix of samples.
Parameter samples_input();
/// `sample_weight`, an option of `fit`. Read it with `sample_weights`.
Parameter sample_weight_option();
/// `random_state`. Read it with `random_state`.
Parameter random_state_parameter();

/// All that the interface knows of an algorithm or a generator.
struct Spec {
  /// Its name in attributes, links and text keys. Empty if the playground does not offer it.
  std::string id;
  /// Its name in the library, which is scikit-learn's. Empty if the library does not offer it.
  std::string name;
  Parameters parameters;
  /// The lines of its pseudo-code: the texts `<id>.code.1` and on.
  int code_lines = 0;
  /// An estimator's place in the pipeline.
  enum class Kind : std::uint8_t { cluster, detect, scale, reduce };
  Kind kind = Kind::cluster;

  /// The family of ideas under which a menu lists it. Its name is the text `idea.<idea>`.
  std::string idea;
  /// The id of the data set that shows it best.
  std::string best_data;
  /// Compare adds models in ascending order of this, the most unlike first; 0 is never added
  /// unasked.
  int contrast = 0;
  /// The parameter that decides how many colours a photo keeps: its count, or else a distance
  /// between colours. Empty if it cannot segment a photo.
  std::string photo_size;
  /// What else is set when it fits pixels.
  Record photo_parameters;

  /// The parameter that "k" stands for, or null.
  const Parameter* count_parameter() const;

  auto fields() {
    return std::tie(id, name, parameters, code_lines, kind, idea, best_data, contrast, photo_size,
                    photo_parameters);
  }
};

}  // namespace cp
