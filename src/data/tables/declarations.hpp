#pragma once

#include "declaration/declaration.hpp"

namespace cp::inline data {

Function iris_declaration();
Function wine_declaration();
Function digits_declaration();
Function swiss_roll_declaration();
Function s_curve_declaration();

}  // namespace cp::inline data
