#pragma once

#include <optional>
#include <string>

#include "ui/ui_state.hpp"

// What every kind of exercise and the page say to each other.
namespace cp::inline features {

struct Grade {
  int score = 0;
  int max = 0;
  int attempts = 0;
  bool done = false;
};

/// `cause` is "start", "answer" or "check". `progress` is a stored format, which begins with its
/// version.
void report_grade(UiState& state, const Grade& grade, const std::string& progress,
                  const char* cause);
/// The stored progress that the page has handed back, once.
std::optional<std::string> take_progress(UiState& state);
/// Whether the page has asked for the grade, once.
bool take_check(UiState& state);
/// Whether the page has asked for a sheet to print, once. The request `worksheet` answers it.
bool take_worksheet_request(UiState& state);

}  // namespace cp::inline features
