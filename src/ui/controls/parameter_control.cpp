#include "ui/controls/parameter_control.hpp"

#include "app/attributes/value_text.hpp"
#include "core/text.hpp"
#include "core/validate.hpp"
#include "ui/widgets/inputs.hpp"
#include "ui/widgets/paragraph.hpp"

namespace cp::inline ui {
namespace {

template <class AnyScene>
auto& stage_of(AnyScene& scene, int model) {
  return model == ParameterControl::kSource    ? scene.data.generator
         : model == ParameterControl::kReducer ? scene.pipeline.reduce
                                               : scene.models[model];
}

}  // namespace

std::string plain_name(const Texts& texts, const Spec& spec, const Parameter& parameter) {
  for (const std::string& key : {spec.id + ".name." + parameter.name, "name." + parameter.name}) {
    if (texts.has(key)) return texts[key];
  }
  return parameter.name;
}

Message with_control_name(const Texts& texts, const Workspace& workspace, Message message) {
  const Value name = message.values["name"];
  for (const Spec* spec : {&workspace.algorithm(), workspace.reducer(), workspace.dataset()}) {
    const Parameter* parameter =
        spec != nullptr && name.is_text() ? find_parameter(spec->parameters, name.text()) : nullptr;
    const std::string plain = parameter != nullptr ? plain_name(texts, *spec, *parameter) : "";
    if (plain.empty() || name.is(plain)) continue;
    message.values.set("name", plain + " (" + name.text() + ')');
    break;
  }
  return message;
}

const Spec* ParameterControl::spec_of(const Workspace& workspace, int model) {
  return model == kSource    ? workspace.dataset()
         : model == kReducer ? workspace.reducer()
                             : &workspace.algorithm(model);
}

ParameterControl::ParameterControl(Workspace& workspace, int model, const Parameter& parameter)
    : workspace_(workspace),
      model_(model),
      spec_(*spec_of(workspace, model)),
      parameter_(parameter),
      id_((model == kSource    ? "data-"
           : model == kReducer ? std::string(kReducePrefix)
           : model > 0         ? std::to_string(model) + "."
                               : "") +
          (parameter.name == "algorithm" ? spec_.id + "-" : "") + hyphenated(parameter.name)),
      values_(playground_values(spec_, {}, workspace.scene().seed)) {
  const Stage& reduced = workspace.track().outcome.prepared.reduce;
  if (model == kReducer && reduced.id == spec_.id) values_.merge(reduced.chosen);
  if (model >= 0 && workspace.track(model).algorithm == spec_.id)
    values_.merge(workspace.track(model).outcome.parameters);
  values_.merge(stage().chosen);
}

const Stage& ParameterControl::stage() const {
  return stage_of(workspace_.scene(), model_);
}

bool ParameterControl::is_slider() const {
  return parameter_.accepts(takes::integer | takes::real) &&
         parameter_.control.high > parameter_.control.low;
}

std::string ParameterControl::code() const {
  return model_ >= 0 && parameter_.counts ? "k" : parameter_.name;
}

std::string ParameterControl::label(const Ui& ui) const {
  return plain_name(ui.texts, spec_, parameter_) + " (" + code() + ')';
}

float ParameterControl::label_width(const Ui& ui) const {
  return std::ceil(ui.paint.width(plain_name(ui.texts, spec_, parameter_), kBody) + kGap +
                   ui.paint.width(code(), kTiny));
}

bool ParameterControl::applies() const {
  if (!is_slider() && parameter_.choices.empty() && !parameter_.accepts(takes::flag)) return false;
  const std::vector<std::string> condition = split(parameter_.control.only_if, "=|");
  return condition.empty() || std::find(condition.begin() + 1, condition.end(),
                                        value_text(values_[condition[0]])) != condition.end();
}

void ParameterControl::edit(const Value* value) const {
  Scene scene = workspace_.scene();
  Stage& target = stage_of(scene, model_);
  value != nullptr ? choose(target, spec_, parameter_, *value) : unchoose(target, parameter_);
  workspace_.complaints.erase(id_);
  workspace_.edit(std::move(scene));
}

void ParameterControl::set(const Value& value) const {
  workspace_.attempt("typed", [&] {
    const Value legal =
        value.is_text() ? parse_value(parameter_, value.text()) : checked(parameter_, value);
    edit(&legal);
  });
}

void ParameterControl::draw_label(Ui& ui, const Box& box) const {
  const std::string name =
      fitted(ui.paint, plain_name(ui.texts, spec_, parameter_), kBody, box.width());
  const float end = box.left + ui.paint.width(name, kBody);
  ui.paint.text({box.left, box.centre().y}, name, ui.theme.text, kBody, kLeft);
  if (label_width(ui) <= box.width())
    ui.paint.text({end + kGap, box.centre().y + 1}, code(), ui.theme.muted, kTiny, kLeft);
  // Nothing else tells a finger that the name can be tapped.
  const float y = std::round(box.centre().y) + 9;
  if (ui.row > 30) ui.paint.dashes({box.left, y}, {end, y}, ui.theme.edge, 1);
  if (!ui.touch(id_ + ".label", box).hovered) return;
  for (const std::string& key :
       {"help." + parameter_.name, spec_.id + ".help." + parameter_.name}) {
    if (ui.texts.has(key)) ui.tip = parameter_.name + ": " + ui.texts.plain({key});
  }
}

void ParameterControl::draw_slider(Ui& ui, const Box& box) const {
  const Value& value = values_[parameter_.name];
  SliderScale scale = slider_scale(parameter_, workspace_.span());
  if (model_ == kReducer && &parameter_ == spec_.count_parameter())
    scale.high = std::clamp<double>(workspace_.table().columns(), scale.low + 1, scale.high);
  const Slider slider{id_, label(ui), scale,
                      value.is_number() ? std::optional(value.number()) : std::nullopt,
                      value_text(value)};
  if (const auto moved = slider.draw(ui, box)) set(*moved);
}

void ParameterControl::draw_field(Ui& ui, Box& row) const {
  const Value& value = values_[parameter_.name];
  const std::string text = value.is_array()                                  ? "…"
                           : value.is_number() && std::isinf(value.number()) ? "inf"
                                                                             : value_text(value);
  const float width = std::clamp(ui.paint.width(text, kStrong) + 16, 58.0F, 96.0F);
  const Box box =
      row.cut_right(std::ceil(width))
          .inset(0, std::max(0.0F, std::floor(row.height() / 2 - (ui.row > 30 ? 15 : 12))));
  row.cut_right(kGap);
  const auto typed = number_field(
      ui, id_ + ".value", ui.texts.plain({"control.typed", {{"name", label(ui)}}}), box, text);
  if (!typed) return;
  const std::vector<std::string> words = split(lower_case(*typed), " ");
  const bool automatic =
      words.empty() || (words[0] == "auto" && std::ranges::count(parameter_.choices, "auto") == 0);
  automatic ? edit(nullptr) : set(*typed);
}

void ParameterControl::draw_choice(Ui& ui, const Box& box) const {
  const Value& value = values_[parameter_.name];
  if (parameter_.choices.empty()) {
    const Button toggle{.id = id_,
                        .label = ui.texts[value.flag() ? "control.on" : "control.off"],
                        .on = value.flag(),
                        .spoken = label(ui)};
    if (toggle.draw(ui, box)) set(!value.flag());
    return;
  }
  Menu menu{id_, label(ui), parameter_.choices};
  menu.chosen = static_cast<int>(
      std::ranges::find_if(menu.options,
                           [&](const std::string& option) { return value.is(option); }) -
      menu.options.begin());
  if (menu.chosen == count(menu.options))
    menu.options.push_back(value.is_array() ? ui.texts["control.placed"] : value_text(value));
  if (const auto picked = menu.draw(ui, box); picked && *picked < count(parameter_.choices))
    set(parameter_.choices[*picked]);
}

// A parameter whose none makes the library estimate it has a text that says so.
void ParameterControl::draw_estimate(Ui& ui, Stack& column) const {
  const std::string key = spec_.id + ".none." + parameter_.name;
  if (!ui.texts.has(key)) return;
  const Value none;
  const bool on = stage().chosen.has(parameter_.name) && values_[parameter_.name].is_none();
  column.take(2);
  if (Button{.id = id_ + ".estimate", .label = ui.texts[key], .on = on}.draw(ui,
                                                                             column.take(ui.row)))
    edit(on ? nullptr : &none);
}

void ParameterControl::draw_stacked(Ui& ui, Stack& column) const {
  // A value that was chosen can be handed back to the data. Its button's room is always kept.
  const bool resets = parameter_.control.unit != Control::Unit::one;
  const auto draw_value = [&](Box& row) {
    draw_field(ui, row);
    const Button reset{.id = id_ + ".auto",
                       .label = ui.texts["control.auto"],
                       .look = Button::Look::quiet,
                       .tip = ui.texts["control.auto_tip"]};
    const Box own = row.cut_right(resets ? reset.width(ui) - 10 : 0);
    if (resets && stage().chosen.has(parameter_.name) && reset.draw(ui, own)) edit(nullptr);
  };
  column.take(6);
  if (!is_slider()) {
    const bool beside = parameter_.choices.empty() && label_width(ui) < column.width() - 60;
    Box row = column.take(beside ? ui.row : 24);
    draw_label(ui, beside ? row.cut_left(row.width() - 56) : row);
    return draw_choice(ui, beside ? row : column.take(ui.row));
  }
  if (label_width(ui) > column.width() - (resets ? 112 : 66)) {
    draw_label(ui, column.take(22));
    Box row = column.take(ui.row);
    draw_value(row);
    draw_slider(ui, row);
  } else {
    Box top = column.take(ui.row > 30 ? 30 : 24);
    draw_value(top);
    draw_label(ui, top);
    draw_slider(ui, column.take(ui.row > 30 ? 34 : 24));
  }
  draw_estimate(ui, column);
}

void ParameterControl::draw_inline(Ui& ui, Box row) const {
  // The library's name is the first to go, and then the end of the plain one.
  const float most = std::max(row.width() - 150, 0.36F * row.width());
  const float plain = std::ceil(ui.paint.width(plain_name(ui.texts, spec_, parameter_), kBody));
  draw_label(ui, row.cut_left(label_width(ui) <= most ? label_width(ui) : std::min(plain, most)));
  row.cut_left(10);
  if (!is_slider()) return draw_choice(ui, row);
  draw_field(ui, row);
  row.cut_right(4);
  draw_slider(ui, row);
}

}  // namespace cp::inline ui
