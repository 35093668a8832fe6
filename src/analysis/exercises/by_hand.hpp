#pragma once

#include "analysis/analysis.hpp"
#include "protocol/questions.hpp"

namespace cp::inline analysis {

/// `by-hand`: an exercise, as the `Quiz` (protocol/questions.hpp) in the value `quiz`.
/// The option `task` is empty for the algorithm's own steps, or names a score. With `own` it is
/// about the fit's points and parameters; otherwise `student` and `instance` decide them.
Analysis quiz_analysis();
/// Its answer, before that is packed into a panel.
Quiz write_quiz(const Inquiry& inquiry);

}  // namespace cp::inline analysis
