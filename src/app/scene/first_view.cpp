#include "app/scene/first_view.hpp"

#include "protocol/projection.hpp"

namespace cp::inline app {

bool suits_projection(const UiCatalogue& catalogue, const Scene& scene) {
  if (scene.given()) return scene.table().columns() >= kManyColumns;
  // As in scikit-learn, a table is loaded and a shape is made.
  const Spec* dataset = find_spec(catalogue.datasets, scene.data.generator.id);
  return dataset != nullptr && dataset->name.starts_with("load_");
}

}  // namespace cp::inline app
