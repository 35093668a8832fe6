#include "calls/calls.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "calls/run_function.hpp"
#include "core/clock.hpp"
#include "core/rounding.hpp"
#include "core/validate.hpp"
#include "declaration/pausable.hpp"
#include "parallel/batch.hpp"
#include "protocol/fit_spec.hpp"
#include "spatial/metric_declaration.hpp"

namespace cp::inline calls {
namespace {

void check_span(const Matrix& X) {
  constexpr double kLeast = 1 / kMaxMagnitude;
  for (int i = 1; i < X.rows; ++i) {
    for (int j = 0; j < X.cols; ++j) {
      if (std::abs(X(i, j) - X(0, j)) >= kLeast) return;
    }
  }
  const double span = bounds_of(X).longest_side();
  if (span == 0 || span >= kLeast) return;
  throw Error(Error::kInvalidData, {"error.span_tiny", {{"span", span}, {"limit", kLeast}}});
}

void add_call(Arguments& arguments, std::string_view owner, const Parameters& inputs,
              const Parameters& options, const Given& given) {
  arguments.add(owner, inputs, given.inputs);
  arguments.add(owner, options, given.options);
  if (arguments.samples().is_array()) check_span(arguments.X());
}

Arguments method_arguments(const Estimator& estimator, const Record& parameters,
                           std::string_view method, const Signature& signature,
                           const Given& given) {
  Arguments arguments;
  arguments.add(estimator.spec.name, estimator.spec.parameters, parameters);
  add_call(arguments, method, signature.inputs, signature.options, given);
  return arguments;
}

Arguments function_arguments(const Function& function, const Given& given) {
  Arguments arguments;
  add_call(arguments, function.spec.name, function.inputs, function.spec.parameters, given);
  // A function has nowhere to leave a warning.
  if (const Message warning = degrees_warning(arguments); !warning.empty())
    throw Error(Error::kInvalidData, warning);
  return arguments;
}

void check_rows(const Estimator& estimator, const Arguments& arguments) {
  const Matrix& X = arguments.X();
  const int limit = estimator.max_rows(arguments, X.cols);
  if (X.rows <= limit) return;
  throw Error(
      Error::kTooLarge,
      {"error.rows_limit", {{"owner", estimator.spec.name}, {"rows", X.rows}, {"limit", limit}}});
}

void warn_of_degrees(const Arguments& arguments, Model& model) {
  if (Message warning = degrees_warning(arguments); !warning.empty())
    model.warnings.insert(model.warnings.begin(), std::move(warning));
}

}  // namespace

Fit::Fit(const Estimator& estimator, const Record& parameters, const Given& given, bool watched)
    : estimator_(estimator),
      arguments_(method_arguments(estimator, parameters, "fit", estimator.fit_signature, given)) {
  check_rows(estimator, arguments_);
  model_.watched = watched;
  if (!watched) return;
  // A sentence may give a distance, a density, or the square of either.
  const double span = bounds_of(arguments_.X()).longest_side();
  scale_ = span > 0 ? std::pow(std::min(span, 1 / span), 2) : 1;
}

Run Fit::run() {
  co_await estimator_.fit(arguments_, model_);
  model_.set(kColumns, arguments_.X().cols);
  warn_of_degrees(arguments_, model_);
}

Run Fit::reach(int step) {
  if (prepared_ || step >= story().steps()) co_return;
  while (!prepared_) {
    // Taken out while it runs, so that one that throws is not resumed.
    Run run = preparation_ ? std::move(*preparation_) : model_.story->prepare();
    preparation_.reset();
    prepared_ = !run.advance();
    if (!prepared_) co_yield Checkpoint{preparation_.emplace(std::move(run)).progress()};
  }
}

Caption Fit::caption(int step) const {
  Caption caption = step == 0 ? Caption{{"step.start"}} : story().caption(step);
  for (const auto& [name, value] : Record(caption.message.values)) {
    if (value.is_number()) caption.message.values.set(name, without_noise(value.number(), scale_));
  }
  if (step == story().steps()) return caption;
  // A step is named after the line of pseudo-code that it lights.
  const int line = story().caption(step + 1).line;
  caption.next = step + 1 == story().steps() || line == 0
                     ? "step.finish"
                     : estimator_.spec.id + ".next." + std::to_string(line);
  return caption;
}

const Story& Fit::story() const {
  if (!model_.story) throw std::logic_error("the fit kept no story");
  return *model_.story;
}

bool has_output(const Estimator& estimator, std::string_view name) {
  return std::ranges::count(estimator.outputs, name, &Output::name) > 0;
}

const Method* find_method(const Estimator& estimator, std::string_view name) {
  const auto found = std::ranges::find(estimator.methods, name, &Method::name);
  return found == estimator.methods.end() ? nullptr : &*found;
}

Value call_method(const Estimator& estimator, std::string_view name, const Record& parameters,
                  const Given& given, Model& model) {
  const auto method = std::ranges::find(estimator.methods, name, &Method::name);
  if (method == estimator.methods.end()) throw std::logic_error("no such method");
  const Value fitted_columns = model.attributes[kColumns.name];
  if (fitted_columns.is_none() && (!method->updates || given.inputs["X"].is_none())) {
    throw Error(Error::kNotFitted,
                {"error.not_fitted", {{"owner", estimator.spec.name}, {"method", method->name}}});
  }
  const Arguments arguments =
      method_arguments(estimator, parameters, name, method->signature, given);
  const Value columns = arguments.samples().is_array() ? arguments.X().cols : fitted_columns;
  if (!fitted_columns.is_none() && columns != fitted_columns) {
    throw Error(
        Error::kInvalidData,
        {"error.columns",
         {{"owner", estimator.spec.name}, {"columns", columns}, {"expected", fitted_columns}}});
  }
  if (method->updates && arguments.samples().is_array()) check_rows(estimator, arguments);
  Value result = method->call(arguments, model);
  model.attributes.set(kColumns.name, columns);
  // The playground asks about places all over its plot.
  if (!model.watched) warn_of_degrees(arguments, model);
  return result;
}

Value call_function(const Function& function, const Given& given) {
  return function.call(function_arguments(function, given));
}

Run run_function(const Function& function, Given given, Value& result) {
  const Arguments arguments = function_arguments(function, given);
  co_await run_of(function)(arguments, result);
}

Record effective_parameters(const Estimator& estimator, const Record& chosen, double seed,
                            const Value& points, const Value& classes) {
  const Spec& spec = estimator.spec;
  Arguments arguments;
  arguments.add(spec.name, spec.parameters, playground_values(spec, chosen, seed));
  Record parameters = arguments;
  if (estimator.suggest == nullptr) return parameters;
  arguments.set("X", points);
  if (!classes.is_none())
    arguments.add("fit", estimator.fit_signature.inputs, {{"X", points}, {"y", classes}});
  for (const Field& suggested : estimator.suggest(arguments, chosen)) {
    if (!chosen.has(suggested.name)) parameters.set(suggested.name, suggested.value);
  }
  return parameters;
}

bool advance_for(Run& run, double milliseconds) {
  const double deadline = now_ms() + milliseconds;
  while (run.advance()) {
    if (open_batches().unseen || now_ms() >= deadline) return true;
  }
  return false;
}

Error current_error() {
  try {
    throw;
  } catch (const Error& error) {
    return error;
  } catch (const std::bad_alloc&) {
    return {Error::kTooLarge, {"error.out_of_memory"}};
  } catch (const std::length_error&) {
    return {Error::kTooLarge, {"error.out_of_memory"}};
  } catch (const std::exception& bug) {
    return {"internal", {"error.internal", {{"detail", bug.what()}}}};
  }
}

}  // namespace cp::inline calls
