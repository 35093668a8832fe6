#pragma once

#include <array>
#include <optional>

#include "features/exercise/board.hpp"
#include "ui/widgets/stack.hpp"

namespace cp::inline features {

/// An answer that is not yet handed in.
struct Draft {
  /// The first of a pair, or -1.
  int part = -1;
  std::array<std::optional<double>, 2> numbers;
  /// Whether they come from a tap, which cannot be as exact as typing.
  bool tapped = false;
  Message problem;
};

struct Verdict {
  bool right = false;
  /// The one that was picked, or -1.
  int option = -1;
};

/// Draws the controls for a kind of question, and judges an answer in the frame that it is handed
/// in. `tap` is a press on the board.
std::optional<Verdict> draw_answering(Ui& ui, Stack& column, const Question& question,
                                      const Texts::Names& names, const BoardPicture& picture,
                                      std::optional<Pixel> tap, Draft& draft);
/// Marks on the board what has been picked so far.
void draw_draft(Ui& ui, const Question& question, const BoardPicture& picture, const Draft& draft);
/// The right answers, as a key gives them.
std::string right_answers(const Texts& texts, const Question& question, const Texts::Names& names);

}  // namespace cp::inline features
