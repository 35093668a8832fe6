#pragma once

#include "protocol/messages.hpp"

namespace cp {

/// Runs every generator and algorithm as the playground would. The build does this once.
std::vector<Thumbnail> make_thumbnails(const UiCatalogue& catalogue);

}  // namespace cp
