#pragma once

#include "protocol/cards.hpp"
#include "ui/ui_state.hpp"

// The engine's answers about the clusters, as the page holds them.
namespace cp::inline features {

struct Described {
  /// They stay until their replacement has arrived, and keep the names and colours that they had.
  Cards cards;
  std::vector<std::string> names;
  Colours colours;
  /// Whether they are of the result on show.
  bool current = false;
  const Answer* answer = nullptr;

  /// What they were made from.
  Value source;
  int result_serial = -1;
  std::vector<GivenName> given;
  /// By label.
  std::vector<std::string> given_names;
};

/// Asks one of the analyses of analysis/describing/describing.hpp in this frame. Null if the model
/// has no result for it.
Described* describe(Ui& ui, UiState& state, const char* analysis, Record options = {},
                    int model = 0);
/// Asks for a model's cards, and gives its track their names.
Described* describe_clusters(Ui& ui, UiState& state, int model = 0);

/// A cluster's number on its colour.
void draw_badge(Ui& ui, Pixel centre, int label, const Colours& colours);

}  // namespace cp::inline features
