#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "app/scene/scene.hpp"
#include "app/view/presentation.hpp"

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

/// Attributes are read in this order, so their own order never matters.
enum class Phase : std::uint8_t {
  stage,
  /// Where the points come from. Only the first of these that is given is read.
  source,
  /// What else is known of the points: these edit `Change::table`.
  table,
  /// The choices that belong to the points. Like `table`, they wait for a source that is pending.
  data,
  /// Those that name a parameter (app/attributes/parameter_attributes.hpp).
  parameters,
  model,
  view,
  /// How a page presents its scenes. These stay as they are when another scene is opened.
  frame
};

/// One attribute being read, into a Scene that began blank. It may come from anyone's link: throw
/// `Error` to refuse it. Reading it as the wrong kind of Value also counts as a refusal.
struct Change {
  const struct Grammar& grammar;
  Scene& scene;
  Table& table;
  Presentation& presentation;
  const std::string& name;
  const Value& value;

  /// Its value as a parameter of this kind.
  Value read(Parameter parameter) const;
  /// Its text, or an empty one for the first of the choices.
  std::string choice(std::vector<std::string> choices) const;
  bool flag() const;
  /// Whether it lists nothing. An empty list arrives as text, or as an array.
  bool is_blank() const;
  Selection selection() const;
  const Spec& spec(const std::vector<Spec>& specs) const;
  /// One text a point, from a list or from words with spaces or commas between them.
  std::vector<std::string> words() const;
};

enum class Detail : std::uint8_t {
  /// What someone chose, also for stages that are not in use: the very same Scene.
  exact,
  /// The same, with no attribute whose meaning depends on another.
  qualified,
  /// Every parameter in effect, so that a changed default cannot change the result.
  pinned,
  /// Those in effect that differ from the library's defaults.
  brief
};

/// What is being written.
struct Written {
  const Grammar& grammar;
  const Scene& scene;
  const Presentation& presentation;
  Detail detail = Detail::exact;

  /// Whether it is for others, who are to get what is in effect and no more.
  bool handed_out() const { return detail >= Detail::pinned; }
};

struct Setting {
  std::string_view name;
  Phase phase;
  void (*read)(const Change& change);
  /// Gives what `read` turns back into the same state, or none to leave the attribute out.
  Value (*write)(const Written& from);
};

/// What attributes can say: the catalogue's parameters, and the settings of the app and features.
struct Grammar {
  Grammar(const UiCatalogue& catalogue, std::initializer_list<std::span<const Setting>> features);

  /// Null if it is no setting.
  const Setting* find(std::string_view name) const;
  Phase phase(std::string_view name) const;

  const UiCatalogue& catalogue;
  /// In the order in which they are read.
  std::vector<Setting> settings;
  std::vector<std::string> modes{Scene{}.mode};
};

/// From a list, or from words with spaces or commas between them.
std::vector<std::string> words_of(const Value& value);
/// None unless the attribute was given.
Value selection_text(const Selection& selection);
/// Its text, unless it is as usual.
Value unless(const Value& usual, const Value& value);
/// None if there are no texts.
Value list_of(const std::vector<std::string>& texts);

std::span<const Setting> model_settings();
std::span<const Setting> file_settings();
std::span<const Setting> data_settings();
std::span<const Setting> view_settings();

}  // namespace cp::inline app
