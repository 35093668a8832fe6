#include "features/explore/map_offer.hpp"

#include "protocol/projection.hpp"
#include "ui/widgets/button.hpp"

namespace cp::inline features {

void draw_map_offer(Ui& ui, UiState& state, Box& plot) {
  Workspace& workspace = state.workspace;
  const Prepared& prepared = workspace.track().outcome.prepared;
  const Presentation& presentation = workspace.presentation;
  const bool may_choose = !presentation.controls.given || presentation.controls.has("algorithm");
  if (!prepared.has(kProjectionView) || prepared.reduce.id != "umap" || !may_choose ||
      presentation.readonly || presentation.present)
    return;
  Box row = plot.cut_bottom(ui.row + 4).inset(12, 2);
  const Button button{.id = "cluster-map",
                      .label = ui.texts["umap.next.cluster"],
                      .tip = ui.texts["umap.next.cluster_tip"]};
  const bool pressed = button.at_right(ui, row);
  if (const std::string why = ui.texts["umap.legend.cosine"];
      ui.paint.width(why, kSmall) <= row.width()) {
    ui.paint.text({row.left + 2, row.centre().y}, why, ui.theme.muted, kSmall, kLeft);
    ui.expose({.id = "cluster-map.about", .kind = "text", .label = why, .box = row});
  }
  if (!pressed) return;
  Scene scene = workspace.scene();
  scene.swap_in(scene.pipeline.reduce, prepared.reduce.id);
  // Other choices, from an earlier use of UMAP, would give another map than the one on show.
  scene.pipeline.reduce.chosen = {{"metric", "cosine"}};
  scene.pipeline.cluster_reduced = true;
  scene.data.view = {};
  scene.swap_in(scene.models[0], "hdbscan");
  workspace.edit(std::move(scene));
}

}  // namespace cp::inline features
