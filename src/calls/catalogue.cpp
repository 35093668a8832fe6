#include "calls/catalogue.hpp"

#include <algorithm>
#include <stdexcept>

#include "core/validate.hpp"
#include "declaration/families.hpp"
#include "declaration/pausable.hpp"

namespace cp::inline calls {
namespace {

Catalogue declare_all() {
  Catalogue all;
  declare_edition(all);
  for (Estimator& estimator : all.estimators) estimator.outputs.push_back(kColumns);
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

Value::List all_choices(const Parameter& parameter) {
  Value::List choices(parameter.choices.begin(), parameter.choices.end());
  choices.insert(choices.end(), parameter.library_choices.begin(), parameter.library_choices.end());
  return choices;
}

Value describe(const Parameter& parameter) {
  return Record{{"name", parameter.name},
                {"types", static_cast<int>(parameter.types)},
                {"choices", all_choices(parameter)},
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
  const Spec& spec = estimator.spec;
  const auto rows = [&](const Record& given, int columns) {
    Arguments arguments;
    arguments.add(spec.name, spec.parameters, given);
    return std::min<int>(estimator.max_rows(arguments, columns), kMaxCells / columns);
  };
  const auto limit = [&](const Record& given) {
    return Record{{"given", given}, {"narrow", rows(given, 2)}, {"wide", rows(given, 30)}};
  };
  Value::List limits{limit({})};
  for (const Parameter& parameter : spec.parameters) {
    for (const Value& choice : all_choices(parameter)) {
      const Record given{{parameter.name, choice}};
      if (rows(given, 2) != rows({}, 2)) limits.emplace_back(limit(given));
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
                                   {"idea", estimator.spec.idea},
                                   {"best_data", estimator.spec.best_data},
                                   {"sklearn", estimator.sklearn.module},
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
    entry.set("pausable", run_of(function) != nullptr);
    functions.emplace_back(entry);
  }
  return Record{{"estimators", estimators}, {"functions", functions}};
}

}  // namespace cp::inline calls
