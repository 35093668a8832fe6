#include "analysis/script/python_layout.hpp"

#include <cmath>

#include "analysis/script/script.hpp"
#include "texts/numbers.hpp"

namespace cp::inline analysis {

std::string python_text(const std::string& text) {
  return kPython.literal(text);
}

std::string python_number(double x) {
  return std::isnan(x) ? "np.nan" : exact_number(x);
}

std::string python_items(const std::string& open, const std::vector<std::string>& items,
                         const std::string& close, int depth) {
  constexpr std::size_t kWidth = 96;
  // What stands around a list on its line is not known here.
  const std::size_t room = open.size() < 8 ? kWidth - 30 : kWidth;
  std::string text = open;
  for (int i = 0; i < count(items) && text.size() <= room; ++i)
    text.append(i > 0 ? ", " : "").append(items[i]);
  if (text.size() + close.size() <= room && text.find('\n') == std::string::npos)
    return text + close;
  const std::string margin = '\n' + std::string(4 * static_cast<std::size_t>(depth), ' ');
  text = open;
  std::size_t line_start = 0;
  for (const std::string& item : items) {
    const bool breaks = line_start == 0 || text.size() - line_start + item.size() + 1 > kWidth;
    if (breaks) line_start = text.size();
    text.append(breaks ? margin + kPython.indent : " ").append(item).append(",");
  }
  return text + margin + close;
}

std::string python_list(const std::vector<std::string>& items, int depth) {
  return python_items("[", items, "]", depth);
}

std::string python_indices(const std::vector<int>& indices) {
  constexpr int kLongRun = 4;
  std::vector<std::string> items;
  for (int first = 0; first < count(indices);) {
    int end = first + 1;
    while (end < count(indices) && indices[end] == indices[end - 1] + 1) ++end;
    const bool run = end - first >= kLongRun;
    items.push_back(std::to_string(indices[first]) +
                    (run ? ':' + std::to_string(indices[end - 1] + 1) : ""));
    first = run ? end : first + 1;
  }
  return python_items(items.size() < indices.size() ? "np.r_[" : "[", items, "]");
}

}  // namespace cp::inline analysis
