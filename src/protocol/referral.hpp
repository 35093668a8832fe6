#pragma once

namespace cp::inline protocol {

/// The `problem_code` of a report that a model's fit was given up, because it is slow and had to
/// share its worker with another model's. The page asks again, in a session on another worker.
inline constexpr const char* kCrowded = "crowded";

}  // namespace cp::inline protocol
