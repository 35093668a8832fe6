#include "features/exercise/grade.hpp"

namespace cp::inline features {

void report_grade(UiState& state, const Grade& grade, const std::string& progress,
                  const char* cause) {
  state.request("grade", {{"score", grade.score},
                          {"max", grade.max},
                          {"attempts", grade.attempts},
                          {"done", grade.done},
                          {"progress", progress},
                          {"cause", cause}});
}

std::optional<std::string> take_progress(UiState& state) {
  const auto answer = state.take_answer("exercise.progress");
  const Value text = answer ? (*answer)["text"] : Value();
  return text.is_text() ? std::optional(text.text()) : std::nullopt;
}

bool take_check(UiState& state) {
  return state.answers.erase("exercise.check") > 0;
}

bool take_worksheet_request(UiState& state) {
  return state.answers.erase("worksheet.wanted") > 0;
}

}  // namespace cp::inline features
