#pragma once

#include <algorithm>
#include <string_view>

namespace cp {

/// Removes and returns what comes before the first `mark`, or everything.
inline std::string_view take_until(std::string_view& text, std::string_view mark) {
  const std::string_view head = text.substr(0, text.find(mark));
  text.remove_prefix(std::min(text.size(), head.size() + mark.size()));
  return head;
}

}  // namespace cp
