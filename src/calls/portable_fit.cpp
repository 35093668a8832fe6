#include "calls/portable_fit.hpp"

#include <algorithm>

#include "calls/catalogue.hpp"

namespace cp::inline calls {

PortableFit::PortableFit(const Estimator& estimator, Arguments arguments)
    : name_(estimator.spec.name), arguments_(std::move(arguments)), bound_(true) {}

const Estimator& PortableFit::estimator() const {
  return find_estimator(name_);
}

const Arguments& PortableFit::arguments() {
  if (bound_) return arguments_;
  const Record values = arguments_;
  const Signature& signature = estimator().fit_signature;
  Record inputs;
  for (const Parameter& input : signature.inputs) inputs.set(input.name, values[input.name]);
  arguments_.add(name_, estimator().spec.parameters, {});
  arguments_.add(name_, signature.inputs, inputs);
  arguments_.add(name_, signature.options, {});
  static_cast<Record&>(arguments_) = values;
  bound_ = true;
  return arguments_;
}

double PortableFit::most_bytes() {
  const Matrix& X = arguments().X();
  return kMemoryBudget * X.rows / std::max(estimator().max_rows(arguments(), X.cols), 1);
}

}  // namespace cp::inline calls
