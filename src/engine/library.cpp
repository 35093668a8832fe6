#include "engine/library.hpp"

#include <algorithm>

namespace cp {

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

Value describe_model(const Model& model, const Texts& texts) {
  Value::List warnings;
  for (const Message& warning : model.warnings) warnings.emplace_back(texts.plain(warning));
  return Record{{"attributes", model.attributes}, {"warnings", warnings}};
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
  Matrix centres;
  for (const Centre& centre : frame.marks.centres) {
    centres.cols = count(centre.at);
    centres.append_row(centre.at.data());
  }
  return Record{{"labels", std::move(frame.labels)}, {"centers", std::move(centres)}};
}

}  // namespace cp
