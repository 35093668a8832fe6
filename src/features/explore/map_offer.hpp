#pragma once

#include "ui/ui_state.hpp"

namespace cp::inline features {

/// Under embeddings that have opened in UMAP: the button that clusters its map with HDBSCAN. It
/// takes a row from the bottom of `plot`.
void draw_map_offer(Ui& ui, UiState& state, Box& plot);

}  // namespace cp::inline features
