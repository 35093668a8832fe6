#pragma once

#include <array>
#include <span>
#include <string>

#include "protocol/column.hpp"
#include "protocol/own_columns.hpp"
#include "texts/texts.hpp"

// A column as attributes, options and captions spell it.
namespace cp::inline protocol {

/// In the order of `Column::Kind`.
inline constexpr std::array kColumnKindNames{"number", "category", "date",  "text",
                                             "id",     "place",    "vector"};
inline std::span<const char* const> words_of(Column::Kind /*kind*/) {
  return kColumnKindNames;
}

/// "mass (g)". A name that has its unit stays as it is.
std::string title_of(const Column& column);
/// The same, in the reader's language if the column is built in.
std::string column_title(const Texts& texts, const OwnColumn& column);

}  // namespace cp::inline protocol
