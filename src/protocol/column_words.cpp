#include "protocol/column_words.hpp"

namespace cp::inline protocol {

std::string title_of(const Column& column) {
  const auto& [name, kind, unit] = column;
  const bool told = name.ends_with(' ' + unit) || name.ends_with('_' + unit) ||
                    name.ends_with(')') || name.ends_with(']');
  return unit.empty() || told ? name : name + " (" + unit + ')';
}

std::string column_title(const Texts& texts, const OwnColumn& column) {
  const std::string key = "column." + column.name;
  return title_of({.name = texts.has(key) ? texts[key] : column.name, .unit = column.unit});
}

}  // namespace cp::inline protocol
