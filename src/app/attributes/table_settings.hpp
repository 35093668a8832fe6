#pragma once

#include "app/attributes/setting.hpp"

// Points that come from a user's file.
namespace cp::inline app {

/// The points of a file that has been read (`Imported` in web/tables/import.ts). Throws `Error` if
/// it holds a problem instead.
TablePtr table_of_file(const Record& imported);

/// Columns with these names. Format 1 has no `column-kinds`, and marks places by their names.
Columns stored_columns(const Value& names);

}  // namespace cp::inline app
