#pragma once

#include <map>
#include <string>

#include "app/attributes/setting.hpp"

// A Scene from its attributes, and back. Nothing here has any state.
namespace cp::inline app {

/// What is known of the source besides its attributes.
struct Loaded {
  /// Points that have been read before. They stand for the `source` and `table` attributes.
  TablePtr table;
  /// What the browser made of `src`, or none.
  Value file;
};

struct Parsed {
  Scene scene;
  Presentation presentation;
  /// By attribute. The others have been read all the same.
  std::map<std::string, Error> problems;
};

/// Names are in lower case, with hyphens, and no value is none.
Parsed parse_scene(const Grammar& grammar, const Record& attributes, const Loaded& loaded = {});

/// `points` are the attributes of points that were given, which may be large; `settings` the rest.
enum class Part : std::uint8_t { all, points, settings };

/// The attributes that `parse_scene` turns back into this state.
Record write_scene(const Written& from, Part part = Part::all);

/// Those whose phase is from `first` to `last`.
Record attributes_in(const Grammar& grammar, const Record& attributes, Phase first, Phase last);

}  // namespace cp::inline app
