#pragma once

#include "protocol/questions.hpp"
#include "ui/widgets/ui.hpp"

namespace cp::inline features {

/// A quiz for paper: its picture, and a table for each run of questions, with the key.
Record worksheet_of(const Ui& ui, const Quiz& quiz, const Texts::Names& names,
                    const std::string& title);

}  // namespace cp::inline features
