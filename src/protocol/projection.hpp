#pragma once

// The view in which a table with many columns opens (pipeline/first_view.hpp).
namespace cp::inline protocol {

/// A `ViewSpec::view`, and the trait of a `Prepared` whose reducer is there for that view alone.
inline constexpr const char* kProjectionView = "projection";
/// From this many on, no two or three of them show much of a table.
inline constexpr int kManyColumns = 4;

}  // namespace cp::inline protocol
