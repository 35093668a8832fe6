#pragma once

#include <string_view>

#include "declaration/declaration.hpp"

namespace cp::inline calls {

/// Every declaration.
const Catalogue& catalogue();

/// By library name or by id. The caller got it from the catalogue, so a miss is our own bug.
const Estimator& find_estimator(std::string_view name);
const Function& find_function(std::string_view name);

/// The catalogue as plain data, from which the JavaScript classes and their types are made.
Value describe_catalogue();

}  // namespace cp::inline calls
