#include "ui/widgets/mirror.hpp"

#include <cstdlib>

#include "protocol/records.hpp"

namespace cp::inline ui {

Value Mirror::changes(float scale) {
  if (std::exchange(sent_scale_, scale) != scale) sent_.clear();
  if (nodes_ == sent_) return {};
  Value::List list;
  for (int i = 0; i < count(nodes_); ++i) {
    const Node& node = nodes_[i];
    if (i < count(sent_) && node == sent_[i]) {
      list.emplace_back(node.id);
      continue;
    }
    const Box& box = node.box;
    list.emplace_back(
        Record{{"id", node.id},
               {"kind", node.kind},
               {"label", node.label},
               {"box", std::vector<double>{scale * box.left, scale * box.top, scale * box.width(),
                                           scale * box.height()}},
               {"value", node.value},
               {"on", node.on},
               {"disabled", node.disabled},
               {"position", node.position},
               {"options", list_value(node.options)}});
  }
  sent_ = nodes_;
  return list;
}

std::optional<std::string> Mirror::take(const std::string& id) const {
  if (commands_.empty() || commands_.front().first != id) return std::nullopt;
  return commands_.front().second;
}

std::optional<int> Mirror::take_number(const std::string& id) const {
  const auto text = take(id);
  if (!text) return std::nullopt;
  return static_cast<int>(std::strtod(text->c_str(), nullptr));
}

void Mirror::end_frame() {
  if (!commands_.empty()) commands_.erase(commands_.begin());
  focus_moved = false;
}

}  // namespace cp::inline ui
