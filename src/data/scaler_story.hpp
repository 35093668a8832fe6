#pragma once

#include <memory>

#include "core/story.hpp"
#include "data/scaling.hpp"

namespace cp::inline data {

/// Three steps, whose texts are `keys`: measure the columns, shift them, divide them.
std::unique_ptr<Story> scaler_story(const Matrix& X, const Scaling& scaling, const Point& spreads,
                                    const char* const (&keys)[3]);

}  // namespace cp::inline data
