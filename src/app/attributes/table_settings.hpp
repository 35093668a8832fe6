#pragma once

#include <span>

#include "app/attributes/setting.hpp"

// Points that come from a user's file. `Table::file` holds what web/tables/import.ts calls `Kept`.
namespace cp::inline app {

/// Makes the Scene's points those of a file that has been read (`Imported` in
/// web/tables/import.ts). Throws `Error` if it holds a problem instead.
void adopt_file(Scene& scene, const Record& imported);

/// A message as JavaScript holds it: its `key` and `values`.
Message table_message(const Value& note);

/// `src`, `columns` and `table`.
std::span<const Setting> file_settings();

}  // namespace cp::inline app
