#pragma once

#include <span>
#include <string_view>

#include "ui/ui_state.hpp"

// What the features add to the common frame. The tables are in registry.cpp.
namespace cp::inline features {

/// Where a mode has left room for what all modes have (features/shell/notices.hpp).
struct Places {
  Box notices;
  Box reset;
};

/// A way to fill the element below its header. `id` is the Scene's `mode`; its text is `mode.<id>`.
struct Mode {
  std::string_view id;
  Places (*draw)(Ui& ui, UiState& state, Box box);
  /// For one that has no button in the header: the mode from which it is reached.
  std::string_view under;
  /// For one that is not about the Scene's points: the Scene to fit in their place.
  Scene (*stand_in)(UiState& state, const Scene& scene) = nullptr;
};

/// What fills the dialog while `state.dialog.id` is `id`. Its title is the text `dialog.<id>`.
struct DialogPage {
  std::string_view id;
  void (*draw)(Ui& ui, UiState& state, Stack& column);
  float width = 560;
  /// Where its button is, which has the id `open.<id>`.
  enum class Opener : std::uint8_t { header, menu, elsewhere };
  Opener opener = Opener::elsewhere;
  /// Whether it is about the points, and so has no button in a mode with a stand-in.
  bool of_points = false;
};

/// Fills the fold of an analysis that has more than its answer (ui/controls/answer.hpp).
struct FoldPage {
  std::string_view id;
  void (*draw)(Ui& ui, UiState& state, Stack& column, const PanelSpec& spec);
};

Grammar whole_grammar(const UiCatalogue& catalogue);
/// The work of features that goes on in every frame, whatever is on show.
void tend_features(Ui& ui, UiState& state);
const Mode& mode_of(const Scene& scene);
std::span<const FoldPage> fold_pages();
std::span<const Mode> modes();
std::span<const DialogPage> dialog_pages();

}  // namespace cp::inline features
