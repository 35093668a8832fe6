#pragma once

#include <string>
#include <tuple>

#include "declaration/declaration.hpp"

namespace cp::inline calls {

/// An estimator and the arguments of its fit, as a field of a job (parallel/tasks.hpp).
class PortableFit {
 public:
  PortableFit() = default;
  PortableFit(const Estimator& estimator, Arguments arguments);

  const Estimator& estimator() const;
  const Arguments& arguments();
  /// The most memory that the fit may take, for `Tasks::bytes`.
  double most_bytes();

  auto fields() { return std::tie(name_, static_cast<Record&>(arguments_)); }

 private:
  std::string name_;
  Arguments arguments_;
  /// Only the values travel, so a helper binds them to their declarations again.
  bool bound_ = false;
};

}  // namespace cp::inline calls
