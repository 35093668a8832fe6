#include "engine/stored/model_check.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>

namespace cp::inline engine {
namespace {

using Kind = Value::Kind;

bool has_shape(const Value& value, const std::vector<int>& shape) {
  return std::ranges::equal(value.shape(), shape, [](int side, int wanted) {
    return side == wanted || wanted == ModelCheck::kAny;
  });
}

/// Whether a value is of one of the kinds that an output's TypeScript type names.
bool has_type(const Value& value, const std::string& type) {
  const auto names = [&](const char* word) { return type.find(word) != std::string::npos; };
  if (count(value.shape()) > 1) return names("Tensor");
  switch (value.kind()) {
    case Kind::none:
      return names("null");
    case Kind::flag:
      return names("boolean");
    case Kind::number:
      return names("number");
    case Kind::reals:
      return names("Float64Array");
    case Kind::integers:
      return names("Int32Array");
    case Kind::list:
      return names("string[]") && std::ranges::all_of(value.list(), &Value::is_text);
    case Kind::record:
      return names("{") || names("SparseMatrix");
    default:
      return false;
  }
}

}  // namespace

ModelCheck::ModelCheck(const Arguments& parameters, const Record& attributes)
    : parameters(parameters),
      attributes(attributes),
      columns(integer("n_features_in_", 1, kMaxCells)) {}

void ModelCheck::require(bool holds, std::string_view name) {
  if (!holds) throw Error("invalid_model", {"stored.error.part", {{"name", std::string(name)}}});
}

double ModelCheck::number(std::string_view name, Range range) const {
  require(attributes[name].is_number() && range.holds(attributes[name].number()), name);
  return attributes[name].number();
}

int ModelCheck::integer(std::string_view name, int low, int high) const {
  const double x = number(name, between(low, high));
  require(x == std::floor(x), name);
  return static_cast<int>(x);
}

const Matrix& ModelCheck::reals(std::string_view name, const std::vector<int>& shape,
                                Range range) const {
  const Value& value = attributes[name];
  require(value.kind() == Kind::reals && has_shape(value, shape), name);
  const double low = range.open_low ? std::nextafter(range.low, kInfinity) : range.low;
  const double high = range.open_high ? std::nextafter(range.high, -kInfinity) : range.high;
  int wrong = 0;
  for (const double x : value.reals()) wrong |= (x >= low ? 0 : 1) | (x <= high ? 0 : 1);
  require(wrong == 0, name);
  return value.matrix();
}

const std::vector<int>& ModelCheck::integers(std::string_view name, int size, int low,
                                             int high) const {
  const Value& value = attributes[name];
  require(value.kind() == Kind::integers && has_shape(value, {size}), name);
  require(std::ranges::all_of(value.integers(), [=](int x) { return x >= low && x <= high; }),
          name);
  return value.integers();
}

int ModelCheck::rows(std::string_view name, int least) const {
  const int found = reals(name, {kAny, columns}).rows;
  require(found >= least, name);
  return found;
}

int ModelCheck::classes(int least) const {
  const Value& labels = attribute(kClasses.name);
  require(labels.is_array() || labels.kind() == Kind::list, "classes_");
  const int found = labels.is_array() ? labels.shape()[0] : count(labels.list());
  require(found >= least, "classes_");
  return found;
}

void check_stored_model(const Estimator& estimator, const Record& parameters,
                        const Record& attributes) {
  for (const auto& [name, value] : attributes) {
    const auto output = std::ranges::find(estimator.outputs, name, &Output::name);
    const bool declared = output != estimator.outputs.end();
    ModelCheck::require(declared ? has_type(value, output->type) : name.starts_with('_'), name);
  }
  Arguments all;
  all.add(estimator.spec.name, estimator.spec.parameters, parameters);
  const ModelCheck check(all, attributes);
  if (estimator.spec.kind == Spec::Kind::detect) check.number("offset_");
  if (estimator.methods.empty()) return;
  const ModelRule rule = rule_for(estimator.spec.name);
  if (rule == nullptr) throw std::logic_error("no rule for a stored " + estimator.spec.name);
  rule(check);
}

}  // namespace cp::inline engine
