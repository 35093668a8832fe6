// The attributes that say how a Scene is shown.
#include "app/attributes/setting.hpp"
#include "app/attributes/value_text.hpp"
#include "app/view/folds.hpp"
#include "core/text.hpp"

namespace cp::inline app {
namespace {

template <Selection Presentation::* Member>
constexpr Setting words(std::string_view name, Phase phase = Phase::view) {
  return {name, phase, [](const Change& c) { c.presentation.*Member = c.selection(); },
          [](const Written& w) { return selection_text(w.presentation.*Member); }};
}

void read_turn(const Change& change) {
  const Value angles = change.read({.types = takes::vector, .range = between(-360, 360)});
  if (count(angles.reals()) != 2) throw Error(Error::kInvalidParameter, {"pipeline.error.turn"});
  change.presentation.turn = Turn{0, 0}.moved(angles.reals()[0], angles.reals()[1]);
}

Value write_turn(const Written& from) {
  const Turn turn = from.presentation.turn;
  return turn == Turn{} ? Value() : value_text(turn.yaw) + ' ' + value_text(turn.pitch);
}

/// Reads "2 0 1; auto; 1 0".
void read_colours(const Change& change) {
  const Parameter colour{
      .name = change.name, .types = takes::integer, .range = between(0, kMaxPoints)};
  std::vector<std::vector<int>> colours;
  for (const std::string& model : split(change.value.text(), ";")) {
    std::vector<int>& numbers = colours.emplace_back();
    for (const std::string& word : split(model, " ,")) {
      if (word != "auto") numbers.push_back(parse_value(colour, word).integer());
    }
  }
  change.presentation.colours = std::move(colours);
}

Value write_colours(const Written& from) {
  // Nobody tells more clusters than these apart by their colours, and links stay short.
  constexpr int kMost = 60;
  std::string text;
  bool any = false;
  for (const std::vector<int>& numbers : from.presentation.colours) {
    text += text.empty() ? "" : ";";
    if (numbers.empty()) text += " auto";
    for (int i = 0; i < std::min(count(numbers), kMost); ++i)
      text += ' ' + std::to_string(numbers[i]);
    any = any || !numbers.empty();
  }
  return any ? text.substr(1) : Value();
}

void read_colour_by(const Change& change) {
  const std::string& word = change.value.text();
  change.presentation.by_class = word == "label";
  if (word != "label" && word != "cluster") change.presentation.colour_column = column_meant(word);
}

Value write_colour_by(const Written& from) {
  const Presentation& presentation = from.presentation;
  return presentation.by_class ? "label" : unless("", column_word(presentation.colour_column));
}

constexpr Setting kSettings[] = {
    words<&Presentation::open>("open"),
    words<&Presentation::closed>("closed"),
    {"panel-options", Phase::view,
     [](const Change& c) {
       c.presentation.panel_options = parse_panel_options(c.grammar.catalogue, c.value.text());
     },
     [](const Written& w) { return unless("", panel_options_text(w.presentation.panel_options)); }},
    words<&Presentation::show>("show"),
    {"figure", Phase::view,
     [](const Change& c) { c.presentation.figure = hyphenated(lower_case(c.value.text())); },
     [](const Written& w) { return unless("", w.presentation.figure); }},
    {"text-scale", Phase::view,
     [](const Change& c) {
       c.presentation.text_scale =
           c.read({.types = takes::real, .range = between(0.5, 4)}).number();
     },
     [](const Written& w) { return unless(1, w.presentation.text_scale); }},
    {"present", Phase::frame, [](const Change& c) { c.presentation.present = c.flag(); },
     [](const Written& w) { return unless(false, w.presentation.present); }},
    {"turn", Phase::view, read_turn, write_turn},
    {"colour-by", Phase::view, read_colour_by, write_colour_by},
    {"cluster-colours", Phase::view, read_colours, write_colours},
    {"speed", Phase::view,
     [](const Change& c) {
       c.presentation.speed = c.read({.types = takes::real, .range = between(0.01, 1000)}).number();
     },
     [](const Written& w) { return unless(1, w.presentation.speed); }},
    // Playing is something that happens, and no part of what is saved.
    {"autoplay", Phase::view, [](const Change& c) { c.presentation.autoplay = c.flag(); },
     [](const Written& w) {
       return unless(false, w.presentation.autoplay && w.detail == Detail::qualified);
     }},
    {"start-step", Phase::view,
     [](const Change& c) {
       const double step = c.read({.types = takes::integer, .range = at_least(0)}).number();
       c.presentation.start_step = static_cast<int>(std::min<double>(step, kLastStep));
     },
     [](const Written& w) { return unless(kLastStep, w.presentation.start_step); }},
    words<&Presentation::controls>("controls", Phase::frame),
    words<&Presentation::panels>("panels", Phase::frame),
    {"readonly", Phase::frame, [](const Change& c) { c.presentation.readonly = c.flag(); },
     [](const Written& w) { return unless(false, w.presentation.readonly); }},
    {"theme", Phase::frame,
     [](const Change& c) {
       c.presentation.theme = c.read({.choices = {"light", "dark", "auto"}}).text();
     },
     [](const Written& w) { return unless("auto", w.presentation.theme); }},
};

}  // namespace

std::span<const Setting> view_settings() {
  return kSettings;
}

}  // namespace cp::inline app
