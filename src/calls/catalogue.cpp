#include "calls/catalogue.hpp"

#include <algorithm>
#include <stdexcept>

#include "core/validate.hpp"
#include "declaration/families.hpp"

namespace cp::inline calls {
namespace {

Catalogue declare_all() {
  Catalogue all;
  declare_edition(all);
  for (Estimator& estimator : all.estimators)
    estimator.outputs.push_back({"n_features_in_", "number"});
  return all;
}

template <class Entry>
const Entry& find(const std::vector<Entry>& entries, std::string_view name) {
  for (const Entry& entry : entries) {
    if (entry.spec.name == name || entry.spec.id == name) return entry;
  }
  throw std::logic_error("not in the catalogue: " + std::string(name));
}

Value describe(const Parameter& parameter);
Value describe(const Method& method);
Value describe(const Output& output) {
  return Record{{"name", output.name}, {"type", output.type}};
}

template <class Item>
Value describe(const std::vector<Item>& items) {
  Value::List list;
  for (const Item& item : items) list.push_back(describe(item));
  return list;
}

Value describe(const Range& range) {
  return Record{{"low", range.low},
                {"high", range.high},
                {"open_low", range.open_low},
                {"open_high", range.open_high}};
}

Value describe(const Parameter& parameter) {
  return Record{{"name", parameter.name},
                {"types", static_cast<int>(parameter.types)},
                {"choices", Value::List(parameter.choices.begin(), parameter.choices.end())},
                {"initial", parameter.initial},
                {"range", describe(parameter.range)},
                {"required", parameter.required()},
                {"offered", parameter.control.place != Control::Place::hidden}};
}

Value describe(const Method& method) {
  return Record{{"name", method.name},
                {"inputs", describe(method.signature.inputs)},
                {"options", describe(method.signature.options)},
                {"returns", method.signature.returns},
                {"updates", method.updates}};
}

Record shortcuts(const Estimator& estimator) {
  const auto has = [&](std::string_view name) {
    return std::ranges::count(estimator.outputs, name, &Output::name) +
               std::ranges::count(estimator.methods, name, &Method::name) >
           0;
  };
  // Later ones take the place of earlier ones.
  Record found;
  if (has("predict") && estimator.fit_signature.inputs.size() == 1)
    found.set("fit_predict", "predict");
  if (has("labels_")) found.set("fit_predict", "labels_");
  if (has("transform")) found.set("fit_transform", "transform");
  if (has("embedding_")) found.set("fit_transform", "embedding_");
  return found;
}

/// With the defaults, and then with each choice that changes it.
Value row_limits(const Estimator& estimator) {
  const auto limit = [&](const Record& given) {
    Record arguments;
    for (const Parameter& parameter : estimator.spec.parameters)
      arguments.set(parameter.name, parameter.initial);
    arguments.merge(given);
    const auto rows = [&](int columns) {
      return std::min<int>(estimator.max_rows(arguments, columns), kMaxCells / columns);
    };
    return Record{{"given", given}, {"narrow", rows(2)}, {"wide", rows(30)}};
  };
  const Record usual = limit({});
  Value::List limits{usual};
  for (const Parameter& parameter : estimator.spec.parameters) {
    for (const std::string& choice : parameter.choices) {
      const Record other = limit({{parameter.name, choice}});
      if (other["narrow"] != usual["narrow"]) limits.emplace_back(other);
    }
  }
  return limits;
}

}  // namespace

const Catalogue& catalogue() {
  static const Catalogue all = declare_all();
  return all;
}

const Estimator& find_estimator(std::string_view name) {
  return find(catalogue().estimators, name);
}
const Function& find_function(std::string_view name) {
  return find(catalogue().functions, name);
}

Value describe_catalogue() {
  constexpr const char* kKinds[] = {"cluster", "detect", "scale", "reduce"};
  Value::List estimators;
  for (const Estimator& estimator : catalogue().estimators) {
    estimators.emplace_back(Record{{"name", estimator.spec.name},
                                   {"id", estimator.spec.id},
                                   {"kind", kKinds[static_cast<int>(estimator.spec.kind)]},
                                   {"code_lines", estimator.spec.code_lines},
                                   {"parameters", describe(estimator.spec.parameters)},
                                   {"fit", describe(Method{"fit", estimator.fit_signature})},
                                   {"outputs", describe(estimator.outputs)},
                                   {"methods", describe(estimator.methods)},
                                   {"shortcuts", shortcuts(estimator)},
                                   {"row_limits", row_limits(estimator)}});
  }
  Value::List functions;
  for (const Function& function : catalogue().functions) {
    Record entry = describe(Method{function.spec.name,
                                   {function.inputs, function.spec.parameters, function.returns}})
                       .record();
    entry.set("id", function.spec.id);
    functions.emplace_back(entry);
  }
  return Record{{"estimators", estimators}, {"functions", functions}};
}

}  // namespace cp::inline calls
