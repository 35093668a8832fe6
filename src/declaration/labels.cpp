#include "declaration/labels.hpp"

#include <algorithm>
#include <climits>
#include <cmath>
#include <map>

#include "core/pick.hpp"

namespace cp::inline declaration {
namespace {

template <class T>
std::vector<T> number_distinct(const std::vector<T>& items, EncodedLabels& encoded) {
  std::map<T, int> code_of;
  for (const T& item : items) code_of.try_emplace(item);
  std::vector<T> classes;
  for (auto& [item, code] : code_of) {
    code = encoded.class_count++;
    classes.push_back(item);
  }
  encoded.codes.reserve(items.size());
  for (const T& item : items) encoded.codes.push_back(code_of.find(item)->second);
  return classes;
}

bool fits_int(double x) {
  return x == std::floor(x) && std::abs(x) <= INT_MAX;
}

}  // namespace

Value EncodedLabels::decode(const std::vector<int>& some_codes) const {
  if (classes.kind() == Value::Kind::integers) return pick(classes.integers(), some_codes);
  if (classes.kind() == Value::Kind::reals) return pick(classes.reals(), some_codes);
  return pick(classes.list(), some_codes);
}

EncodedLabels encode_labels(const Value& labels) {
  EncodedLabels encoded;
  if (labels.kind() == Value::Kind::list) {
    std::vector<std::string> texts;
    for (const Value& label : labels.list()) texts.push_back(label.text());
    const auto classes = number_distinct(texts, encoded);
    encoded.classes = Value::List(classes.begin(), classes.end());
  } else if (labels.kind() == Value::Kind::integers) {
    encoded.classes = number_distinct(labels.integers(), encoded);
  } else {
    const auto classes = number_distinct(labels.reals(), encoded);
    encoded.classes = std::ranges::all_of(classes, fits_int)
                          ? Value(std::vector<int>(classes.begin(), classes.end()))
                          : Value(classes);
  }
  return encoded;
}

}  // namespace cp::inline declaration
