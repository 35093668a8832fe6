#include "app/scene/novelty.hpp"

#include <algorithm>

#include "app/attributes/value_text.hpp"

namespace cp::inline app {
namespace {

void read_novelty(const Change& change) {
  const Value given = change.value.is("") ? true
                                          : change.read({.types = takes::flag | takes::integer,
                                                         .initial = false,
                                                         .range = between(0, kMaxPoints)});
  set_training_rows(change.scene, given.is_number() ? given.integer()
                                  : given.flag()    ? kMaxPoints
                                                    : 0);
}

Value write_novelty(const Written& from) {
  if (from.scene.generated()) return from.scene.first_novel_id > 0 ? "true" : Value();
  const int rows = training_rows(from.scene);
  return rows > 0 ? value_text(rows) : Value();
}

constexpr Setting kSettings[] = {
    {"novelty", read_novelty, write_novelty, Setting::When::after_parameters, "points"}};

}  // namespace

int training_rows(const Scene& scene) {
  const std::vector<int>& ids = scene.table->ids;
  if (scene.generated()) return scene.first_novel_id > 0 ? count(ids) : 0;
  return static_cast<int>(std::ranges::lower_bound(ids, scene.first_novel_id) - ids.begin());
}

bool judges_novelty(const Scene& scene, const UiCatalogue& catalogue) {
  return scene.first_novel_id > 0 && std::ranges::any_of(scene.models, [&](const Stage& model) {
           return find_spec(catalogue.algorithms, model.id)->kind == Spec::Kind::detect;
         });
}

void set_training_rows(Scene& scene, int rows) {
  const Table& table = *scene.table;
  scene.first_novel_id = rows == 0                                   ? 0
                         : rows < table.rows() && !scene.generated() ? table.ids[rows]
                                                                     : std::max(table.next_id, 1);
}

std::span<const Setting> novelty_settings() {
  return kSettings;
}

}  // namespace cp::inline app
