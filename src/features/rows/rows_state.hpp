#pragma once

#include "app/attributes/setting.hpp"

namespace cp::inline features {

/// The attributes `rows`, `rows-sort` and `rows-search`.
std::span<const Setting> rows_settings();

}  // namespace cp::inline features
