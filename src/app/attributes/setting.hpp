#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "app/client/workspace.hpp"

// One attribute, with its reading and its writing side by side. Links, tags, `state`, scene files
// and autosave are all made of these.
//
// A value is text, or else a payload: any Value built of finite numbers, arrays, texts, lists and
// records. Payloads are JSON in tags and files, and compressed in links. On the way back whole
// numbers are reals, an empty list is an empty array, and a list of equal arrays is a matrix.
// Bare numbers in a tag come back as text, so read an array with `Change::read`. Autosave never
// discards a scene that has a payload: write users' own work as one. It may have 100,000 lists
// and records at most, so a table goes by columns.
namespace cp::inline app {

/// One attribute being read. Its value is none if it was removed. It may come from anyone's link:
/// throw `Error` to refuse it. Reading it as the wrong kind of Value also counts as a refusal.
struct Change {
  Workspace& workspace;
  /// The Scene being built. Settings of the view come after it has been adopted.
  Scene& scene;
  const std::string& name;
  const Value& value;
  /// All the attributes that change along with it.
  const Record& batch;

  /// Its value as a parameter of this kind; the parameter's default if it was removed.
  Value read(Parameter parameter) const;
  bool flag() const;
  Selection selection() const;
  const Spec& spec(const std::vector<Spec>& specs, const Stage& fallback) const;
  /// One text a point, from a list or from words with spaces or commas between them.
  std::vector<std::string> words() const;
};

/// Which parameters are written.
enum class Detail : std::uint8_t {
  /// Those that someone chose, also for stages that are not in use: the very same Scene.
  exact,
  /// Every one in effect, so that a changed default cannot change the result.
  pinned,
  /// Those in effect that differ from the library's defaults.
  brief
};

/// What is being written.
struct Written {
  const Workspace& workspace;
  const Scene& scene;
  const Presentation& presentation;
  Detail detail;

  /// The parameters to write for a stage. `used` is what it ran with, or empty if that is unknown.
  Record parameters(const Spec& spec, const Stage& stage, const Record& used) const;
  /// The same for one of the Scene's models.
  Record parameters(int model) const;
};

struct Setting {
  enum class When : std::uint8_t { before_parameters, after_parameters, view };

  std::string_view name;
  void (*read)(const Change& change);
  /// Gives what `read` turns back into the same state, or none to leave the attribute out.
  Value (*write)(const Written& from) = nullptr;
  /// The first two edit `Change::scene`; the last edits anything else in the Workspace.
  When when = When::before_parameters;
  /// The attribute that it describes. It is read again when that one changes.
  std::string_view describes;
};

/// From a list, or from words with spaces or commas between them.
std::vector<std::string> words_of(const Value& value);

/// None unless the attribute was given.
Value selection_text(const Selection& selection);

// The groups of settings. Each is listed in attributes.cpp, in the order in which they are read.
std::span<const Setting> scene_settings();
std::span<const Setting> photo_attributes();
std::span<const Setting> pipeline_settings();
std::span<const Setting> view_settings();

}  // namespace cp::inline app
