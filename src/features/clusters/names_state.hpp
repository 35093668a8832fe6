#pragma once

#include "app/attributes/setting.hpp"

namespace cp::inline features {

/// `cluster-names`: a list of `{name, rows, size}` (app/view/cluster_names.hpp).
std::span<const Setting> cluster_name_settings();

}  // namespace cp::inline features
