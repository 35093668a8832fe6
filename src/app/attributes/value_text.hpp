#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/parameter.hpp"

// Values as attributes, links and text fields spell them.
namespace cp::inline app {

/// Reads `text` for a parameter and checks it; throws `Error`. Spaces separate rows and commas
/// columns, or it is JSON; `none` is null.
Value parse_value(const Parameter& parameter, std::string_view text);

/// Text is parsed, and anything else is checked as it is.
Value read_value(const Parameter& parameter, const Value& given);

/// The text that `parse_value` reads back exactly.
std::string value_text(const Value& value);

}  // namespace cp::inline app
