#include "features/labelling/labelling_state.hpp"

#include "app/attributes/value_text.hpp"

namespace cp::inline features {
namespace {

constexpr const char* kName = "given-labels";
constexpr Range kClasses = between(0, 9999);

void read_labels(const Change& change) {
  const Value given = change.read({.types = takes::matrix, .range = between(0, 1 << 30)});
  if (given.matrix().cols != 2) throw Error(Error::kInvalidParameter, {"few-labels.error.pairs"});
  change.scene.extras.set(kName, given);
}

constexpr Setting kSettings[] = {{kName, Phase::model, read_labels,
                                  [](const Written& from) { return given_labels(from.scene); }}};

Matrix pairs_of(const Scene& scene) {
  return given_labels(scene).is_none() ? Matrix(0, 2) : given_labels(scene).matrix();
}

}  // namespace

const Value& given_labels(const Scene& scene) {
  return scene.extras[kName];
}

int given_label(const Scene& scene, int key) {
  const Matrix pairs = pairs_of(scene);
  for (int i = 0; i < pairs.rows; ++i) {
    if (pairs(i, 0) == key) return static_cast<int>(pairs(i, 1));
  }
  return -1;
}

void give_label(Scene& scene, int key, const std::string& text) {
  const Matrix before = pairs_of(scene);
  Matrix pairs(0, 2);
  for (int i = 0; i < before.rows; ++i) {
    if (before(i, 0) != key) pairs.append_row(before.row(i));
  }
  if (!text.empty()) {
    const Parameter label{.name = "label", .types = takes::integer, .range = kClasses};
    const double pair[] = {1.0 * key, parse_value(label, text).number()};
    pairs.append_row(pair);
  }
  pairs.empty() ? scene.extras.erase(kName) : scene.extras.set(kName, std::move(pairs));
}

std::span<const Setting> given_label_settings() {
  return kSettings;
}

}  // namespace cp::inline features
