#include "engine/library.hpp"

#include <algorithm>

#include "cluster/centroid/declarations.hpp"

namespace cp {
namespace {

void warn_of_only_noise(Fit& fit) {
  Model& model = fit.model();
  if (fit.estimator().spec.kind != Spec::Kind::cluster || !model.has(kLabels)) return;
  const std::vector<int>& labels = model[kLabels];
  if (labels.empty() || std::ranges::any_of(labels, [](int label) { return label != kNoise; }))
    return;
  if (fit.estimator().offers(has::core_points)) {
    model.warnings.push_back({"library.warning.no_core"});
  } else if (model.warnings.empty()) {
    model.warnings.push_back({"library.warning.noise"});
  }
}

}  // namespace

Model* RecentModels::find(int id) {
  const auto found =
      std::ranges::find_if(models_, [id](const auto& entry) { return entry.first == id; });
  if (found == models_.end()) return nullptr;
  std::rotate(found, found + 1, models_.end());
  return models_.back().second.get();
}

Model& RecentModels::add(int id, Record attributes) {
  constexpr int kMost = 4;
  if (count(models_) == kMost) models_.erase(models_.begin());
  models_.emplace_back(id, std::make_unique<Model>(Model{.attributes = std::move(attributes)}));
  return *models_.back().second;
}

void RecentModels::forget(int id) {
  if (find(id) != nullptr) models_.pop_back();
}

void add_library_warnings(Fit& fit) {
  warn_of_only_noise(fit);
  const auto start = fit.arguments().read<KMeansStart>();
  if (const int starts = start.n_init.value_or(1); start.init.is_array() && starts > 1)
    fit.model().warnings.push_back({"library.warning.one_start", {{"n_init", starts}}});
}

Value without_own_columns(Value result) {
  if (result.kind() != Value::Kind::record) return result;
  Record fields = result.record();
  for (const char* name : {"own", "file"}) fields.erase(name);
  return fields;
}

Value describe_warnings(const Model& model, const Texts& texts) {
  Value::List warnings;
  for (const Message& warning : model.warnings) warnings.emplace_back(texts.plain(warning));
  return warnings;
}

Value describe_model(const Model& model, const Texts& texts) {
  return Record{{"attributes", model.attributes}, {"warnings", describe_warnings(model, texts)}};
}

Value describe_caption(const Fit& fit, int step, const Texts& texts) {
  const Caption caption = fit.caption(step);
  const std::string line = fit.estimator().spec.id + ".code." + std::to_string(caption.line);
  return Record{{"message", texts.plain(caption.message)},
                {"line", caption.line},
                {"code", caption.line > 0 ? texts.plain({line}) : ""}};
}

Value describe_frame(const Fit& fit, int step) {
  Frame frame = fit.story().frame(step);
  frame.labels.resize(fit.arguments()["X"].matrix().rows, kUnassigned);

  return Record{{"labels", std::move(frame.labels)}, {"centers", frame.marks.centre_places()}};
}

}  // namespace cp
