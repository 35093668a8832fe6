#pragma once

#include "app/attributes/setting.hpp"

// The labels that someone typed in the few-labels fold: a row for each, in the order given, with
// the sample's key (analysis/learning.hpp) and its class.
namespace cp::inline features {

const Value& given_labels(const Scene& scene);
/// -1 if that sample has none.
int given_label(const Scene& scene, int key);
/// An empty `text` takes the label back. Throws `Error` unless it is a class's number.
void give_label(Scene& scene, int key, const std::string& text);

std::span<const Setting> given_label_settings();

}  // namespace cp::inline features
